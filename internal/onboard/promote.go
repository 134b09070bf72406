package onboard

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"saltgate/internal/pool"
	"saltgate/internal/registry"
)

const (
	pollEvery = 100 * time.Millisecond
	// patience lets an engine that was down a moment ago be seen again.
	patience = 3 * time.Second
)

// Promote waits until an engine is ready, probes every one that is, and makes the model live if they
// all keep trust groups apart. No waiver covers that check.
func (s *Service) Promote(ctx context.Context, actor, name string, waiver registry.Waiver) error {
	if _, err := s.Store.Model(ctx, name); err != nil {
		return err
	}
	if err := s.Control.Reconcile(ctx); err != nil {
		return err
	}
	for {
		if err := s.awaitEngine(ctx, name); err != nil {
			return err
		}
		probed, err := s.Control.Probe(ctx, name)
		if err != nil {
			return err
		}
		for _, replica := range probed {
			if !replica.Serves() {
				return Refusal{fmt.Errorf("model %s fails the isolation check: %s is %s: %s", name, replica.Address, replica.Isolation, replica.Message)}
			}
		}
		if len(probed) > 0 { // otherwise the engine went away again
			return s.Store.SetModelState(ctx, actor, name, registry.Live, waiver)
		}
	}
}

func (s *Service) awaitEngine(ctx context.Context, model string) error {
	for hopeful := time.Now(); ; {
		pools, err := s.Store.Pools(ctx)
		if err != nil {
			return err
		}
		ready, trouble := standing(pools, model)
		switch {
		case ready:
			return nil
		case trouble == "":
			hopeful = time.Now()
		case time.Since(hopeful) > patience:
			return Refusal{fmt.Errorf("model %s: %s", model, trouble)}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pollEvery):
		}
	}
}

// standing reports whether an engine of the model is ready, and if not, what is wrong. It is neither while an
// engine is starting in good order, or making way for one.
func standing(pools []pool.Pool, model string) (ready bool, trouble string) {
	trouble = "no pool serves it; apply a ModelPool whose modelRef names it"
	starting := false
	for _, p := range pools {
		if p.Spec.ModelRef != model {
			continue
		}
		problem := p.Message
		for _, replica := range p.Replicas {
			ready = ready || replica.State == pool.Ready
			starting = starting || (replica.State == pool.Starting || replica.State == pool.Draining) && p.Message == ""
			if replica.State != pool.Starting && replica.Message != "" {
				problem = cmp.Or(problem, replica.Address+": "+replica.Message)
			}
		}
		trouble = fmt.Sprintf("pool %s has no engine that serves: %s", p.Name, cmp.Or(problem, "see saltgate pool show "+p.Name))
	}
	if starting {
		trouble = ""
	}
	return ready, trouble
}
