package cli

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/pool"
)

// callAndWatch makes a call that can take minutes, and meanwhile tells what the gate and the model's
// starting engines are doing. It drops the errors of its polls: the call tells of a fault.
func callAndWatch[Out any](cmd *cobra.Command, control api.Client, model, verb string, body any) (Out, error) {
	watch := rand.Text()
	ctx, cancel := context.WithCancel(cmd.Context())
	var reporter sync.WaitGroup
	defer reporter.Wait()
	defer cancel()
	reporter.Go(func() {
		for printed, told := 0, map[string]string{}; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
			}
			// Until an engine is ready the gate only waits, and the engines have more to tell.
			if !tellStarts(ctx, cmd, control, model, told) {
				continue
			}
			lines, _ := api.Call[api.List[string]](ctx, control, http.MethodGet, "/v1/progress/"+watch, nil)
			for ; printed < len(lines.Items); printed++ {
				cmd.PrintErrln(lines.Items[printed])
			}
		}
	})
	return api.Call[Out](cmd.Context(), control, http.MethodPost, api.Path("/v1/models/%s/"+verb, model)+"?watch="+watch, body)
}

// tellStarts prints what is new of a model's starting engines, and reports whether any engine is ready.
func tellStarts(ctx context.Context, cmd *cobra.Command, control api.Client, model string, told map[string]string) (ready bool) {
	pools, _ := api.Call[api.List[api.PoolStatus]](ctx, control, http.MethodGet, "/v1/pools", nil)
	for _, p := range pools.Items {
		if p.Model != model {
			continue
		}
		for _, replica := range p.Replicas {
			ready = ready || replica.State == pool.Ready
			if p.Message == "" && (replica.State == pool.Starting || replica.Message == pool.AwaitingProbe) && replica.Message != told[replica.ID] {
				told[replica.ID] = replica.Message
				cmd.PrintErrf("%s: %s\n", replica.ID, replica.Message)
			}
		}
	}
	return ready
}
