package manage

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/weights"
)

// ModelStatus is a model's document with what Saltgate has made of it.
type ModelStatus struct {
	Name            string             `json:"name"`
	State           registry.State     `json:"state"`
	Revision        int                `json:"revision" doc:"Counts the changes of the model's files."`
	Commit          string             `json:"commit" doc:"The hub's commit; empty for a folder."`
	ContextLength   int64              `json:"context_length"`
	MaxOutputTokens int64              `json:"max_output_tokens"`
	CreatedAt       time.Time          `json:"created_at"`
	Spec            v1alpha1.ModelSpec `json:"spec"`
}

func modelStatus(m registry.Model) ModelStatus {
	var manifest weights.Manifest
	_ = json.Unmarshal(m.Revision.Manifest, &manifest) // only for show
	return ModelStatus{m.Name, m.State, m.Revision.Number, manifest.Commit, m.ContextLength(), m.MaxOutputTokens(), m.CreatedAt, m.Spec}
}

// Promotion may excuse a model from some of the gate's checks.
type Promotion struct {
	Waive  []string `json:"waive,omitempty" maxItems:"32"`
	Reason string   `json:"reason,omitempty" maxLength:"1000"`
}

// Named selects a model or a pool. A slash in the name is written %2F.
type Named struct {
	Name string `path:"name"`
}

func (a *api) modelRoutes() {
	route(a, "POST /v1/apply", "apply", "Store all of some documents, or none",
		func(ctx context.Context, in *struct {
			DryRun bool `query:"dry_run"`
			Body   v1alpha1.Documents
		}) (List[store.Applied], error) {
			applied, err := a.onboard.Apply(ctx, actor(ctx), in.Body, in.DryRun)
			return List[store.Applied]{Items: applied}, err
		})

	route(a, "GET /v1/models", "list-models", "List models", func(ctx context.Context, _ *struct{}) (List[ModelStatus], error) {
		models, err := a.store.Models(ctx)
		return listOf(models, modelStatus), err
	})

	show := func(ctx context.Context, in *Named) (ModelStatus, error) {
		model, err := a.store.Model(ctx, in.Name)
		return modelStatus(model), err
	}
	route(a, "GET /v1/models/{name}", "show-model", "Show a model", show)

	route(a, "POST /v1/models/{name}/promote", "promote-model", "Wait until a model is served, and make it live",
		func(ctx context.Context, in *struct {
			Named
			Body Promotion
		}) (ModelStatus, error) {
			waiver, err := registry.NewWaiver(in.Body.Waive, in.Body.Reason)
			if err != nil {
				return ModelStatus{}, invalid(err)
			}
			if err := a.onboard.Promote(ctx, actor(ctx), in.Name, waiver); err != nil {
				return ModelStatus{}, err
			}
			return show(ctx, &in.Named)
		})
}
