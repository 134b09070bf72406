package verify

import (
	"context"
	"time"
)

// planted is the prompts that key A sends at the start of a run, and key B only at its end. They find a tier of cache
// that is written some time after the reply, which a trial's B comes too soon for.
type planted struct {
	prompts []string
	last    time.Time // when the last was answered
}

func (r *run) plant(ctx context.Context, count int) (planted, error) {
	var p planted
	for done := range count {
		r.progress.bar("prompt for later", done, count)
		text := prompt(r.words)
		if err := r.play(ctx, step{r.a, question{prompt: text}, &r.samples.Delayed.First}); err != nil {
			return planted{}, err
		}
		p.prompts = append(p.prompts, text)
	}
	p.last = time.Now()
	return p, nil
}

// askPlanted has B send each planted prompt and a fresh one, in random order, once all are as old as delay.
func (r *run) askPlanted(ctx context.Context, p planted, delay time.Duration) error {
	if err := r.waitUntil(ctx, p.last.Add(delay)); err != nil {
		return err
	}
	series := &r.samples.Delayed
	for done, text := range p.prompts {
		r.progress.bar("delayed trial", done, len(p.prompts))
		shared := step{r.b, question{prompt: text}, &series.Shared}
		unrelated := step{r.b, question{prompt: prompt(r.words)}, &series.Unrelated}
		if err := r.play(ctx, shuffled(shared, unrelated)...); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) waitUntil(ctx context.Context, moment time.Time) error {
	wait := time.Until(moment)
	if wait <= 0 {
		return nil
	}
	r.progress.note("Waiting %s, for a cache that is written late.", wait.Round(100*time.Millisecond))
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		return ctx.Err()
	}
	// The service may be closing the idle connection just now. If it has a worse fault, the next request finds that.
	_, _ = r.measure(ctx, r.b, r.target, question{prompt: prompt(1)})
	return nil
}
