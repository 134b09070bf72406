package control

import (
	"context"
	"time"

	"saltgate/internal/pool"
)

const (
	healthTimeout = 2 * time.Second
	// maxMisses lets a busy engine be slow to answer without losing its traffic.
	maxMisses = 3
)

// observe updates a member's state from its engine's health.
func (l *loop) observe(ctx context.Context, m *member) {
	if m.State == pool.Draining || m.instance != nil && m.instance.Err != nil {
		return
	}
	if m.instance != nil && !m.instance.Launched {
		m.Message, m.since = "fetching the engine and the weights", time.Now() // no part of the start-up budget
		return
	}

	check, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	err := l.engines.Healthy(check, m.Address)
	// After any miss the engine may be a new one, with another model, context or cache.
	if err == nil && (m.State != pool.Ready || m.misses > 0) {
		var length int64
		if length, err = l.engines.ContextLength(check, m.Address, l.pool.Spec.Engine); err == nil {
			m.ContextLength, m.canary.due = length, time.Time{}
			if warning := l.engines.Outdated(check, m.Address); warning != "" {
				l.log.Warn(warning, "pool", l.pool.Name, "id", m.ID)
			}
		}
	}
	switch {
	case ctx.Err() != nil:
	case err == nil:
		if m.misses = 0; m.instance != nil && !m.served {
			l.runtime.Expose(m.ID)
		}
		m.enter(pool.Ready, "")
	case m.State == pool.Starting && m.instance != nil:
		m.Message = "loading the model"
	default:
		if m.misses++; m.State != pool.Ready || m.misses >= maxMisses {
			m.enter(pool.Unhealthy, err.Error())
		}
	}
}
