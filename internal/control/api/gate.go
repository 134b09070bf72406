package api

import (
	"cmp"
	"context"
	"slices"

	"saltgate/internal/control/gate"
	"saltgate/internal/control/release"
	"saltgate/internal/domain/registry"
	"saltgate/internal/domain/report"
)

// Excuse lets a model off some of the gate's checks.
type Excuse struct {
	Waive  []string `json:"waive,omitempty" maxItems:"32"`
	Reason string   `json:"reason,omitempty" maxLength:"1000"`
}

// Promotion says how much traffic a revision is to get.
type Promotion struct {
	Share int `json:"share,omitempty" minimum:"1" maximum:"100" doc:"A percentage. At 100, the default, the revision becomes the champion."`
	Excuse
}

// GateRun asks for the gate without a promotion.
type GateRun struct {
	Fresh bool `json:"fresh,omitempty" doc:"Run even the checks that have passed before."`
	Excuse
}

// BenchRun asks for the capacity sweep alone.
type BenchRun struct {
	DryRun bool `json:"dry_run,omitempty" doc:"Leave the pools' limits as they are."`
}

// GateStatus is what the gate found of the pools that would serve a model's latest revision.
type GateStatus struct {
	Name     string          `json:"name"`
	State    registry.State  `json:"state" enum:"staging,live,deprecated,retired"`
	Revision int             `json:"revision" doc:"The latest, which the reports are of."`
	Passed   bool            `json:"passed" doc:"No check failed."`
	Reports  []report.Report `json:"reports" nullable:"false"`
}

func gateStatus(gated release.Gated, err error) (GateStatus, error) {
	return GateStatus{gated.Model.Name, gated.Model.State, gated.Model.Latest, gate.Failure(gated.Reports) == nil, gated.Reports}, err
}

// waived runs the gate under a waiver. A run that sweeps has its model to itself.
func waived[Out any](ctx context.Context, runs *gateRuns, watched Watched, given Excuse, run func(context.Context, registry.Waiver) (Out, error)) (out Out, err error) {
	waiver, err := registry.NewWaiver(given.Waive, given.Reason)
	if err != nil {
		return out, invalid(err)
	}
	ctx, end, err := runs.begin(ctx, watched, !slices.Contains(waiver.Checks, "capacity"))
	if err != nil {
		return out, err
	}
	defer end()
	return run(ctx, waiver)
}

func (a *api) gateRoutes() {
	runs := newGateRuns()
	route(a, "POST /v1/models/{name}/promote", "promote-model", "Put a model's latest revision through the gate, and give it traffic",
		func(ctx context.Context, in *struct {
			Watched
			Body Promotion
		}) (ModelStatus, error) {
			approval, err := waived(ctx, runs, in.Watched, in.Body.Excuse, func(ctx context.Context, waiver registry.Waiver) (int64, error) {
				return a.releases.Promote(ctx, actor(ctx), in.Name, cmp.Or(in.Body.Share, 100), waiver)
			})
			if err != nil {
				return ModelStatus{}, err
			}
			status, err := a.showModel(ctx, &in.Named)
			status.Approval = approval
			return status, err
		})

	route(a, "POST /v1/models/{name}/gate", "run-gate", "Put a model's latest revision through the gate, and promote nothing",
		func(ctx context.Context, in *struct {
			Watched
			Body GateRun
		}) (GateStatus, error) {
			return gateStatus(waived(ctx, runs, in.Watched, in.Body.Excuse, func(ctx context.Context, waiver registry.Waiver) (release.Gated, error) {
				return a.releases.Gate(ctx, in.Name, gate.Options{Actor: actor(ctx), Waiver: waiver, Fresh: in.Body.Fresh})
			}))
		})

	route(a, "GET /v1/models/{name}/gate", "show-gate", "Show the stored reports of a model's latest revision",
		func(ctx context.Context, in *Named) (GateStatus, error) {
			return gateStatus(a.releases.LastGate(ctx, in.Name))
		})

	route(a, "POST /v1/models/{name}/bench", "bench-model", "Measure the capacity of a model's pools, and set their limits",
		func(ctx context.Context, in *struct {
			Watched
			Body BenchRun
		}) (GateStatus, error) {
			return gateStatus(waived(ctx, runs, in.Watched, Excuse{}, func(ctx context.Context, _ registry.Waiver) (release.Gated, error) {
				return a.releases.Bench(ctx, actor(ctx), in.Name, in.Body.DryRun)
			}))
		})

	route(a, "GET /v1/progress/{watch}", "list-progress", "List what a running promotion, gate or bench has done so far",
		func(_ context.Context, in *struct {
			Watch string `path:"watch"`
		}) (List[string], error) {
			return List[string]{Items: runs.progress(in.Watch)}, nil
		})
}
