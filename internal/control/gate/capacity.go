package gate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/report"
	"saltgate/internal/domain/sizing"
	"saltgate/internal/protocol/engine"
)

const (
	defaultPromptTokens, defaultOutputTokens = 128, 32
	// The default objective is the looser of these and of slowdown times what a lone request takes. So
	// a fast engine isn't held to the noise of its machine, nor a slow one to what it can never do.
	defaultFirstTokenMs, defaultPerTokenMs, slowdown = 5000, 100, 3

	maxConcurrency = 2048
	// No step is begun that is likely to end after sweepBudget.
	sweepBudget = 90 * time.Second
	// refinements is how often the gap between a step within the objective and one outside it is halved.
	refinements = 2

	// blindSeconds is how old a gateway's reading of the KV cache can be.
	blindSeconds                      = 2
	lowestWatermark, highestWatermark = 0.5, 0.9
	planTolerance                     = 0.2
)

func (t *trial) capacity(ctx context.Context) error {
	s, err := t.newSweep(ctx)
	if err != nil {
		return err
	}
	t.result.Sweep = &s.Sweep
	cacheTokens := s.start.load.CacheTokens
	t.checkPlan(cacheTokens)
	best, err := s.climb(ctx)
	var prefill, decode float64
	if err == nil && best.Concurrency > 0 && s.OutputTokens > 0 {
		prefill, decode, err = s.phases(ctx, best.Concurrency)
	}
	slices.SortFunc(s.Steps, func(a, b report.Step) int { return a.Concurrency - b.Concurrency })
	if s.Disturbed {
		t.flag("tenants used the replica, so the sweep stopped and set no limits; run saltgate bench %s when it is idle", t.launch.Model.Name)
	}
	switch {
	case err != nil:
		return err
	case best.Concurrency == 0:
		return fmt.Errorf("a lone request takes %.0f ms to its first token and %.0f ms a token, and the objective is %.0f and %.0f; "+
			"use faster hardware, or raise spec.gate.firstTokenMs or perTokenMs", s.Steps[0].FirstTokenMs, s.Steps[0].PerTokenMs, s.FirstTokenMs, s.PerTokenMs)
	case !s.Disturbed:
		s.Limits = pool.Limits{Sequences: best.Concurrency, TokensPerSecond: best.TokensPerSecond, Watermark: watermark(best.TokensPerSecond, cacheTokens)}
		s.Limits.PrefillTokensPerSecond, s.Limits.DecodeTokensPerSecond = prefill, decode
	}
	t.found("%d at once, at %.0f tokens a second, within %.0f ms to the first token and %.0f ms a token", best.Concurrency, best.TokensPerSecond, s.FirstTokenMs, s.PerTokenMs)
	return nil
}

// climb doubles the concurrency until the objective is missed, narrows the gap, and returns the highest step within it.
func (s *sweep) climb(ctx context.Context) (best report.Step, err error) {
	ceiling, missed, refined := min(engine.MaxSequences(s.launch.Spec.Engine), maxConcurrency), 0, 0
	for next := 1; next > best.Concurrency && refined <= refinements && !s.Disturbed; {
		if !s.hasTimeFor(next) {
			if missed == 0 {
				s.flag("the sweep ran out of time at %d at once, so the replica may take more; lower spec.gate.promptTokens or outputTokens", best.Concurrency)
			}
			break
		}
		step, err := s.step(ctx, next)
		if err == nil && !step.Within && !s.Disturbed && s.hasTimeFor(next) {
			step, err = s.step(ctx, next) // one stall of a machine must not set a limit
		}
		if err != nil {
			return best, err
		}
		if s.Steps = append(s.Steps, step); step.Within {
			best = step
		} else {
			missed = next
		}
		if next = min(2*next, ceiling); missed > 0 {
			next, refined = (best.Concurrency+missed)/2, refined+1
		}
	}
	return best, nil
}

// phases measures a replica that only prefills, and one that only decodes, if there is time.
func (s *sweep) phases(ctx context.Context, concurrency int) (prefill, decode float64, err error) {
	if s.Disturbed || !s.hasTimeFor(concurrency) { // together they are about one more step
		return 0, 0, nil
	}
	prompts, _, err := s.wave(ctx, concurrency, s.freshPrompt, 1)
	if err != nil {
		return 0, 0, err
	}
	answers, _, err := s.wave(ctx, concurrency, func() string { return "a" }, s.OutputTokens)
	if err != nil {
		return 0, 0, err
	}
	s.tell(ctx, "%.0f prompt tokens a second alone, and %.0f output tokens", prompts.TokensPerSecond, answers.OutputTokensPerSecond)
	return prompts.TokensPerSecond, answers.OutputTokensPerSecond, s.watchTenants(ctx)
}

// judge holds a step to the objective, which the first one sets where the document doesn't.
func (s *sweep) judge(step report.Step) bool {
	if wanted := s.launch.Spec.Gate; step.Concurrency == 1 {
		s.FirstTokenMs = cmp.Or(float64(wanted.FirstTokenMs), max(defaultFirstTokenMs, math.Ceil(slowdown*step.FirstTokenMs)))
		s.PerTokenMs = cmp.Or(float64(wanted.PerTokenMs), max(defaultPerTokenMs, math.Ceil(slowdown*step.PerTokenMs)))
	}
	return step.FirstTokenMs <= s.FirstTokenMs && step.PerTokenMs <= s.PerTokenMs && (step.Preemptions == 0 || step.Concurrency == 1)
}

// watermark leaves room for what a replica at full speed adds to its cache before a gateway can know.
func watermark(tokensPerSecond float64, cacheTokens int64) float64 {
	if cacheTokens == 0 {
		return 0
	}
	return round(min(max(1-blindSeconds*tokensPerSecond/float64(cacheTokens), lowestWatermark), highestWatermark))
}

func round(value float64) float64 { return math.Round(100*value) / 100 }

func (t *trial) checkPlan(cacheTokens int64) {
	revision := t.launch.Model.Revision
	planned, applies := sizing.CacheTokens(revision.Config, sizing.WeightBytes(revision.Manifest), t.launch.Spec)
	if !applies || cacheTokens == 0 {
		return
	}
	if off := math.Abs(float64(planned-cacheTokens)) / float64(cacheTokens); off > planTolerance {
		t.flag("saltgate plan gives a KV cache of %d tokens, which is %.0f%% off the engine's %d; size the fleet by the engine's", planned, 100*off, cacheTokens)
	}
}
