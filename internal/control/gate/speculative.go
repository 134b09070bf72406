package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"saltgate/internal/probe"
)

const defaultAcceptancePercent, speculatedTokens = 30, 32

func (t *trial) speculatesNot() string {
	if t.launch.Spec.Engine.SpeculativeConfig == nil {
		return "the profile has no speculative decoding"
	}
	return ""
}

func (t *trial) speculative(ctx context.Context) error {
	before := t.readMetrics(ctx)
	for _, prompt := range slices.Concat(prompts, copyingPrompts) {
		if _, err := t.line.Complete(ctx, probe.Body{"prompt": prompt, "max_tokens": speculatedTokens}); err != nil {
			return fmt.Errorf("a request failed: %w", err)
		}
	}
	after := t.readMetrics(ctx)
	if err := cmp.Or(before.err, after.err); err != nil {
		return fmt.Errorf("the acceptance rate can't be read (%w); turn the engine's metrics on", err)
	}
	drafted, floor := after.Drafted-before.Drafted, cmp.Or(t.launch.Spec.Gate.MinAcceptancePercent, defaultAcceptancePercent)
	if drafted <= 0 {
		return errors.New("the engine drafted no token; start it with the profile's engine.speculativeConfig, or remove that")
	}
	percent := 100 * float64(after.Accepted-before.Accepted) / float64(drafted)
	if percent < float64(floor) {
		return fmt.Errorf("%.0f%% of %d drafted tokens were accepted, and the floor is %d%%; draft fewer tokens, use a closer drafter, "+
			"or lower spec.gate.minAcceptancePercent", percent, drafted, floor)
	}
	t.found("%.0f%% of %d drafted tokens were accepted, and the floor is %d%%", percent, drafted, floor)
	return nil
}
