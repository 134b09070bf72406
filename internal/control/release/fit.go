package release

import (
	"cmp"
	"fmt"

	"saltgate/internal/domain/rollout"
	"saltgate/internal/domain/sizing"
	"saltgate/internal/protocol/engine"
)

// checkFit holds each pool to its model, as both will be once the documents are stored. Either may
// be the one that changes.
func checkFit(state *rollout.State) error {
	for _, p := range state.Pools {
		model := state.At(p.Revision)
		revision, context := model.Revision, cmp.Or(p.Spec.Engine.MaxModelLen, model.ContextLength())
		if err := cmp.Or(engine.Unfit(p.Spec, state.Spec), sizing.Unfit(revision.Config, sizing.WeightBytes(revision.Manifest), context, p.Spec)); err != nil {
			return fmt.Errorf("pool %s: %w", p.Name, err)
		}
	}
	return nil
}
