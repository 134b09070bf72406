package control

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
	"saltgate/internal/protocol/engine"
)

const (
	loadTimeout = 2 * time.Minute
	// adaptersPerProbe bounds a probe's length. The others get the next one.
	adaptersPerProbe = 8
)

// adapterSet is what control knows of one engine's adapters. An engine forgets them when it restarts,
// perhaps at the same address and between two health checks, so only its own list counts.
type adapterSet struct {
	loaded []string

	mu       sync.Mutex
	changing bool
	failures map[string]*startLimiter // by name
	reported map[string]string        // by a sidecar
}

// fail puts off the next try of an adapter.
func (s *adapterSet) fail(name, message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures == nil {
		s.failures = map[string]*startLimiter{}
	}
	if s.failures[name] == nil {
		s.failures[name] = new(startLimiter)
	}
	s.failures[name].failed(message)
}

// due reports whether an adapter may be tried now, and why it failed last.
func (s *adapterSet) due(name string) (due bool, failure string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := s.failures[name]; last != nil {
		return time.Now().After(last.earliest), last.failure
	}
	return true, s.reported[name]
}

func (s *adapterSet) forget(settled func(name string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.failures, func(name string, _ *startLimiter) bool { return settled(name) })
}

// observeAdapters withdraws what the engine has lost, and starts to mend any difference.
func (l *loop) observeAdapters(ctx context.Context, m *member) {
	if l.pool.Spec.Engine.LoRA == nil || m.State != pool.Ready {
		m.Adapters, m.adapters.loaded = nil, nil
		return
	}
	check, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	listed, err := l.engines.Adapters(check, m.Status())
	if err != nil {
		return // its health check will tell
	}
	wanted := func(name string) bool { return l.adapters[name] != nil }
	set := &m.adapters
	set.loaded = only(listed, wanted)
	m.Adapters = only(m.Adapters, func(name string) bool { return slices.Contains(set.loaded, name) })

	if sidecars, ok := l.runtime.(pool.Sidecars); ok && m.pod() != nil {
		l.assign(check, sidecars, m)
		return
	}
	missing := only(slices.Sorted(maps.Keys(l.adapters)), func(name string) bool {
		due, _ := set.due(name)
		return due && !slices.Contains(listed, name)
	})
	unwanted := only(listed, func(name string) bool { return !wanted(name) })
	set.forget(func(name string) bool { return !wanted(name) || slices.Contains(m.Adapters, name) })
	set.mu.Lock()
	defer set.mu.Unlock()
	if !set.changing && len(missing)+len(unwanted) > 0 {
		set.changing = true
		address, adapters := m.Address, l.adapters
		l.tasks.Go(func() { l.changeAdapters(set, address, adapters, missing, unwanted) })
	}
}

// assign leaves the loading to a pod's sidecar, and learns from it what went wrong.
func (l *loop) assign(ctx context.Context, sidecars pool.Sidecars, m *member) {
	manifests := map[string][]byte{}
	for name, adapter := range l.adapters {
		manifests[name] = adapter.Manifest
	}
	if err := sidecars.Assign(ctx, m.ID, manifests); err != nil {
		l.log.Warn("tell a sidecar of its adapters", "id", m.ID, "error", err) // the next pass tries again
	}
	var described engine.Description
	if len(m.adapters.loaded) < len(manifests) {
		described, _ = l.engines.Description(ctx, m.Status()) // only for show
	}
	m.adapters.forget(func(name string) bool { return manifests[name] == nil || slices.Contains(m.Adapters, name) })
	m.adapters.mu.Lock()
	defer m.adapters.mu.Unlock()
	m.adapters.reported = described.AdapterFailures
}

// only returns nil if nothing is left, so that equal replicas compare equal.
func only(names []string, keep func(string) bool) (kept []string) {
	for _, name := range names {
		if keep(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

func (c *Controller) changeAdapters(set *adapterSet, address string, adapters map[string]*wantedAdapter, missing, unwanted []string) {
	for _, name := range unwanted {
		ctx, cancel := context.WithTimeout(c.running, healthTimeout)
		_ = c.engines.UnloadAdapter(ctx, address, name) // it is no longer routed to, and the next pass tries again
		cancel()
	}
	for _, name := range missing {
		folder, err := c.fetchAdapter(adapters[name].life, adapters[name].Manifest)
		if err == nil {
			ctx, cancel := context.WithTimeout(adapters[name].life, loadTimeout)
			err = c.engines.LoadAdapter(ctx, address, name, folder)
			cancel()
		}
		if err != nil {
			c.log.Error("an adapter did not load", "owner", adapters[name].Spec.Owner, "adapter", adapters[name].Name, "error", err)
			set.fail(name, err.Error())
		}
	}
	set.mu.Lock()
	defer set.mu.Unlock()
	set.changing = false
}

// unproven lists the loaded adapters that wait for a probe.
func (m *member) unproven() []string {
	names := only(m.adapters.loaded, func(name string) bool {
		due, _ := m.adapters.due(name)
		return due && !slices.Contains(m.Adapters, name)
	})
	return names[:min(len(names), adaptersPerProbe)]
}

// lacksAdapters reports whether an outdated replica serves an adapter that m has yet to. One that m
// has failed to load doesn't count, or it would hold a rollout up for ever.
func (l *loop) lacksAdapters(m *member) bool {
	pending := func(name string) bool {
		_, failure := m.adapters.due(name)
		return l.pool.Spec.Engine.LoRA != nil && failure == "" && !slices.Contains(m.Adapters, name)
	}
	return slices.ContainsFunc(l.members, func(old *member) bool {
		return old.Outdated && old.Serves() && slices.ContainsFunc(old.Adapters, pending)
	})
}

// toProbe chooses the adapters of a probe: those that wait, or else any one, for the canary.
func (m *member) toProbe() []string {
	if waiting := m.unproven(); len(waiting) > 0 || len(m.Adapters) == 0 {
		return waiting
	}
	return []string{m.Adapters[rand.IntN(len(m.Adapters))]}
}

// prove lets tenants use each probed adapter that passed.
func (m *member) prove(probed []string, e isolation.Evidence) {
	for _, name := range probed {
		switch {
		case slices.Contains(m.Adapters, name):
		case !e.Verdict.Safe() || !slices.ContainsFunc(e.Trials, func(t isolation.Trial) bool { return t.Adapter == name }):
			m.adapters.fail(name, "it is loaded, and has not passed its isolation probe")
		case slices.Contains(m.adapters.loaded, name):
			m.Adapters = append(slices.Clip(m.Adapters), name)
		}
	}
}

// wantedAdapter keeps an adapter's files on disk for as long as it exists: an engine may read them again.
type wantedAdapter struct {
	registry.Adapter
	life context.Context
	end  context.CancelFunc
}

// want brings the controller's adapters up to date, and returns them by model and engine-side name.
func (c *Controller) want(adapters []registry.Adapter) map[string]map[string]*wantedAdapter {
	byModel, old := map[string]map[string]*wantedAdapter{}, c.wanted
	c.wanted = map[string]*wantedAdapter{}
	for _, adapter := range adapters {
		name, next := adapter.EngineName(), &wantedAdapter{Adapter: adapter}
		if known := old[name]; known != nil {
			next.life, next.end = known.life, known.end
			delete(old, name)
		} else {
			next.life, next.end = context.WithCancel(c.running)
		}
		if byModel[adapter.Spec.ModelRef] == nil {
			byModel[adapter.Spec.ModelRef] = map[string]*wantedAdapter{}
		}
		c.wanted[name], byModel[adapter.Spec.ModelRef][name] = next, next
	}
	for _, gone := range old {
		gone.end()
	}
	return byModel
}

// AdapterFailure returns why an engine does not serve an adapter, or "" if none has failed to.
func (c *Controller) AdapterFailure(adapter registry.Adapter) (failure string) {
	c.eachReady(func(l *loop) bool { return l.pool.Spec.ModelRef == adapter.Spec.ModelRef }, func(_ *loop, m *member) {
		if _, own := m.adapters.due(adapter.EngineName()); own != "" {
			failure = m.ID + ": " + own
		}
	})
	return failure
}
