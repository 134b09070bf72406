package onboard

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"saltgate/internal/pool"
)

const (
	pollEvery = 100 * time.Millisecond
	// patience lets an engine that was down a moment ago be seen again.
	patience = 3 * time.Second
)

// Prove waits until an engine of a pool is ready, probes every one that is, and returns them if they
// all keep trust groups apart.
func (s *Service) Prove(ctx context.Context, name string) ([]pool.Replica, error) {
	if err := s.Control.Reconcile(ctx); err != nil {
		return nil, err
	}
	for {
		if err := s.awaitEngine(ctx, name); err != nil {
			return nil, err
		}
		probed, err := s.Control.Probe(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, replica := range probed {
			if !replica.Serves() {
				return nil, Refusal{fmt.Errorf("pool %s fails the isolation check: %s is %s: %s", name, replica.Address, replica.Isolation, replica.Message)}
			}
		}
		if len(probed) > 0 { // otherwise the engine went away again
			return probed, nil
		}
	}
}

func (s *Service) awaitEngine(ctx context.Context, name string) error {
	for hopeful := time.Now(); ; {
		p, err := s.Store.Pool(ctx, name)
		if err != nil {
			return err
		}
		ready, trouble := standing(p)
		switch {
		case ready:
			return nil
		case trouble == "":
			hopeful = time.Now()
		case time.Since(hopeful) > patience:
			return Refusal{fmt.Errorf("pool %s has no engine that serves: %s", name, trouble)}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pollEvery):
		}
	}
}

// standing reports whether an engine that runs the pool's present document is ready, and if not, what is
// wrong. It is neither while an engine is starting in good order, or making way for one.
func standing(p pool.Pool) (ready bool, trouble string) {
	trouble, starting := p.Message, false
	for _, replica := range p.Replicas {
		ready = ready || replica.State == pool.Ready && !replica.Outdated
		starting = starting || (replica.State == pool.Starting || replica.State == pool.Draining || replica.Outdated) && p.Message == ""
		if replica.State != pool.Starting && replica.Message != "" {
			trouble = cmp.Or(trouble, replica.Address+": "+replica.Message)
		}
	}
	if starting {
		return ready, ""
	}
	return ready, cmp.Or(trouble, "see saltgate pool show "+p.Name)
}
