package cli

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/manage"
	"saltgate/internal/pool"
	"saltgate/internal/registry"
)

// addGateCommands adds the commands that run the gate's checks.
func addGateCommands(_, model *cobra.Command) { model.AddCommand(promoteCommand()) }

func promoteCommand() *cobra.Command {
	var promotion manage.Promotion
	promote := remote("promote NAME", "Put a model's latest revision through the gate, and make it live", "saltgate model promote acme/small --share 10",
		func(cmd *cobra.Command, control manage.Client, args []string) error {
			if _, err := registry.NewWaiver(promotion.Waive, promotion.Reason); err != nil {
				return wrongCall{err}
			}
			if promotion.Share < 1 || promotion.Share > 100 {
				return wrongCall{errors.New("--share is a percentage from 1 to 100; saltgate model rollback ends a share")}
			}
			stop := reportStarts(cmd, control, args[0])
			model, err := manage.Call[manage.ModelStatus](cmd.Context(), control, http.MethodPost, manage.Path("/v1/models/%s/promote", args...), promotion)
			if stop(); err != nil {
				return err
			}
			if model.Approval != 0 {
				defer cmd.PrintErrf("It waits for a second administrator: saltgate approval approve %d\n", model.Approval)
			}
			return printOne(cmd, model, modelDetails)
		})
	promote.Flags().IntVar(&promotion.Share, "share", 100, "the percentage of the traffic that a challenger is to get")
	promote.Flags().StringSliceVar(&promotion.Waive, "waive", nil, "checks that are not to be run, or all; isolation can't be waived")
	promote.Flags().StringVar(&promotion.Reason, "reason", "", "why they are waived; it goes on record")
	return promote
}

// reportStarts tells, until stop is called, what a model's starting engines are doing: it can take minutes.
func reportStarts(cmd *cobra.Command, control manage.Client, model string) (stop func()) {
	ctx, cancel := context.WithCancel(cmd.Context())
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for told := map[string]string{}; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			pools, _ := manage.Call[manage.List[manage.PoolStatus]](ctx, control, http.MethodGet, "/v1/pools", nil) // the promotion tells of a fault
			for _, p := range pools.Items {
				for _, replica := range p.Replicas {
					if p.Model == model && p.Message == "" && (replica.State == pool.Starting || replica.Message == pool.AwaitingProbe) && replica.Message != told[replica.ID] {
						told[replica.ID] = replica.Message
						cmd.PrintErrf("%s: %s\n", replica.ID, replica.Message)
					}
				}
			}
		}
	})
	return func() { cancel(); reporter.Wait() }
}
