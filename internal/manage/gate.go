package manage

import (
	"cmp"
	"context"

	"saltgate/internal/registry"
)

// Promotion says how much traffic a revision is to get, and may excuse it from some of the gate's checks.
type Promotion struct {
	Share  int      `json:"share,omitempty" minimum:"1" maximum:"100" doc:"A percentage. At 100, the default, the revision becomes the champion."`
	Waive  []string `json:"waive,omitempty" maxItems:"32"`
	Reason string   `json:"reason,omitempty" maxLength:"1000"`
}

func (a *api) gateRoutes() {
	route(a, "POST /v1/models/{name}/promote", "promote-model", "Put a model's latest revision through the gate, and give it traffic",
		func(ctx context.Context, in *struct {
			Named
			Body Promotion
		}) (ModelStatus, error) {
			waiver, err := registry.NewWaiver(in.Body.Waive, in.Body.Reason)
			if err != nil {
				return ModelStatus{}, invalid(err)
			}
			approval, err := a.onboard.Promote(ctx, actor(ctx), in.Name, cmp.Or(in.Body.Share, 100), waiver)
			if err != nil {
				return ModelStatus{}, err
			}
			status, err := a.showModel(ctx, &in.Named)
			status.Approval = approval
			return status, err
		})
}
