package cli

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/manage"
	"saltgate/internal/pool"
	"saltgate/internal/registry"
)

var modelColumns = []column[manage.ModelStatus]{
	{"name", func(m manage.ModelStatus) any { return m.Name }},
	{"state", func(m manage.ModelStatus) any { return m.State }},
	{"revision", func(m manage.ModelStatus) any { return m.Revision }},
	{"context", func(m manage.ModelStatus) any { return m.ContextLength }},
	{"input", func(m manage.ModelStatus) any { return m.Spec.Price.Input }},
	{"cached", func(m manage.ModelStatus) any { return m.Spec.Price.CachedInput }},
	{"output", func(m manage.ModelStatus) any { return m.Spec.Price.Output }},
}

var modelDetails = slices.Concat(modelColumns, []column[manage.ModelStatus]{
	{"max output", func(m manage.ModelStatus) any { return m.MaxOutputTokens }},
	{"capabilities", func(m manage.ModelStatus) any { return m.Spec.Capabilities }},
	{"source", func(m manage.ModelStatus) any { return m.Spec.Source.HuggingFace + m.Spec.Source.Path }},
	{"commit", func(m manage.ModelStatus) any { return m.Commit }},
	{"license", func(m manage.ModelStatus) any { return m.Spec.License }},
})

func modelCommand() *cobra.Command {
	list := remote("list", "List models, with their prices per million tokens", "saltgate model list",
		func(cmd *cobra.Command, control manage.Client, _ []string) error {
			return listAndPrint(cmd, control, "/v1/models", modelColumns)
		})

	show := remote("show NAME", "Show a model", "saltgate model show acme/small",
		func(cmd *cobra.Command, control manage.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodGet, manage.Path("/v1/models/%s", args...), nil, modelDetails)
		})

	var promotion manage.Promotion
	promote := remote("promote NAME", "Wait for a model's engines, prove their isolation, and make it live", "saltgate model promote acme/small",
		func(cmd *cobra.Command, control manage.Client, args []string) error {
			if _, err := registry.NewWaiver(promotion.Waive, promotion.Reason); err != nil {
				return wrongCall{err}
			}
			stop := reportStarts(cmd, control, args[0])
			model, err := manage.Call[manage.ModelStatus](cmd.Context(), control, http.MethodPost, manage.Path("/v1/models/%s/promote", args...), promotion)
			if stop(); err != nil {
				return err
			}
			return printOne(cmd, model, modelDetails)
		})
	promote.Flags().StringSliceVar(&promotion.Waive, "waive", nil, "checks that are not to be run, or all; isolation can't be waived")
	promote.Flags().StringVar(&promotion.Reason, "reason", "", "why they are waived; it goes on record")

	return group("model", "Manage the catalogue", list, show, promote)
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
