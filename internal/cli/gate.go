package cli

import (
	"errors"
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/control/gate"
	"saltgate/internal/domain/registry"
)

func waiverFlags(cmd *cobra.Command, excuse *api.Excuse) {
	cmd.Flags().StringSliceVar(&excuse.Waive, "waive", nil, "checks that are not to be run, or all; isolation can't be waived")
	cmd.Flags().StringVar(&excuse.Reason, "reason", "", "why they are waived; it goes on record")
}

func promoteCommand() *cobra.Command {
	var promotion api.Promotion
	promote := remote("promote NAME", "Put a model's latest revision through the gate, and make it live", "saltgate model promote acme/small --share 10",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			if _, err := registry.NewWaiver(promotion.Waive, promotion.Reason); err != nil {
				return wrongCall{err}
			}
			if promotion.Share < 1 || promotion.Share > 100 {
				return wrongCall{errors.New("--share is a percentage from 1 to 100; saltgate model rollback ends a share")}
			}
			model, err := callAndWatch[api.ModelStatus](cmd, control, args[0], "promote", promotion)
			if err != nil {
				return err
			}
			if model.Approval != 0 {
				defer cmd.PrintErrf("It waits for a second administrator: saltgate approval approve %d\n", model.Approval)
			}
			return printOne(cmd, model, modelDetails)
		})
	promote.Flags().IntVar(&promotion.Share, "share", 100, "the percentage of the traffic that a challenger is to get")
	waiverFlags(promote, &promotion.Excuse)
	return promote
}

func gateCommand() *cobra.Command {
	var run api.GateRun
	var show bool
	cmd := remote("gate NAME", "Put a model's latest revision through the gate, and promote nothing", "saltgate model gate acme/small",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			_, err := registry.NewWaiver(run.Waive, run.Reason)
			var status api.GateStatus
			switch {
			case err != nil:
				return wrongCall{err}
			case show && (run.Fresh || len(run.Waive) > 0):
				return wrongCall{errors.New("--show runs nothing; leave out --fresh and --waive")}
			case show:
				status, err = api.Call[api.GateStatus](cmd.Context(), control, http.MethodGet, api.Path("/v1/models/%s/gate", args...), nil)
			default:
				status, err = callAndWatch[api.GateStatus](cmd, control, args[0], "gate", run)
			}
			if err != nil {
				return err
			}
			return errors.Join(printReports(cmd, status), gate.Failure(status.Reports))
		})
	cmd.Flags().BoolVar(&show, "show", false, "print the stored report, and run nothing")
	cmd.Flags().BoolVar(&run.Fresh, "fresh", false, "run even the checks that have passed before")
	waiverFlags(cmd, &run.Excuse)
	return cmd
}

func benchCommand() *cobra.Command {
	var run api.BenchRun
	cmd := remote("bench MODEL", "Measure how much a model's pools can take, and set their limits", "saltgate bench acme/small",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			status, err := callAndWatch[api.GateStatus](cmd, control, args[0], "bench", run)
			if err != nil {
				return err
			}
			return errors.Join(printReports(cmd, status), gate.Failure(status.Reports))
		})
	cmd.Flags().BoolVar(&run.DryRun, "dry-run", false, "leave the pools' limits as they are")
	return cmd
}
