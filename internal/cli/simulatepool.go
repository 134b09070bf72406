package cli

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/autoscale"
	"saltgate/internal/tools/simulate"
)

// recordedTrace reads a pool's demand from control. leadTicks stands in for a cold start that
// has not been measured, and with forceLead for any.
func recordedTrace(ctx context.Context, control api.Client, name string, since time.Time, leadTicks int, forceLead bool) (simulation, simulate.Trace, error) {
	status, err := api.Call[api.PoolStatus](ctx, control, http.MethodGet, api.Path("/v1/pools/%s", name), nil)
	if err != nil {
		return simulation{}, simulate.Trace{}, err
	}
	if status.Spec.Replicas == nil {
		return simulation{}, simulate.Trace{}, fmt.Errorf("pool %s has fixed endpoints, so it is not scaled and no demand is recorded; try --scenario", name)
	}
	query := url.Values{"since": {since.UTC().Format(time.RFC3339)}, "limit": {"100000"}}
	records, err := api.Call[api.List[autoscale.Record]](ctx, control, http.MethodGet, api.Path("/v1/pools/%s/decisions", name)+"?"+query.Encode(), nil)
	if err != nil {
		return simulation{}, simulate.Trace{}, err
	}
	spec, coldStart := status.Spec, time.Duration(status.Scaling.ColdStartSeconds*float64(time.Second))
	tick := max(2*time.Second, min(coldStart/8, 30*time.Second)) // control's own pace
	settings := autoscale.Settings{
		Min: spec.Replicas.Min, Max: spec.Replicas.Max, Step: spec.Scaling.MaxStep, TargetWaiting: spec.Scaling.TargetWaitingPerReplica,
		Lead: coldStart, Window: time.Duration(spec.Scaling.ScaleDownStabilizationSeconds) * time.Second,
	}
	if forceLead || coldStart == 0 {
		settings.Lead = time.Duration(leadTicks) * tick
	}
	trace, err := simulate.Replay(records.Items, settings, tick, time.Now())
	if err != nil {
		return simulation{}, trace, fmt.Errorf("pool %s: %w", name, err)
	}
	title := fmt.Sprintf("pool %s since %s, a tick every %s", name, cell(records.Items[len(records.Items)-1].At, ""), tick.Round(time.Millisecond))
	if coldStart == 0 {
		title += ", with no cold start measured"
	}
	return simulation{Pool: name, TickSeconds: tick.Seconds(), title: title}, trace, nil
}
