package onboard

import (
	"fmt"

	"saltgate/internal/engine"
	"saltgate/internal/rollout"
)

// checkFit holds each pool to its model, as both will be once the documents are stored. Either may
// be the one that changes.
func checkFit(state *rollout.State) error {
	for _, p := range state.Pools {
		if err := engine.Unfit(p.Spec, state.Spec); err != nil {
			return fmt.Errorf("pool %s: %w", p.Name, err)
		}
	}
	return nil
}
