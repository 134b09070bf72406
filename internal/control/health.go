package control

import (
	"context"
	"errors"
	"time"

	"saltgate/internal/domain/pool"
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
		if m.State != pool.Starting { // its pod has lost its address, which another may be given
			m.enter(pool.Unhealthy, "its pod is not running")
			return
		}
		m.Message, m.since = "fetching the engine and the weights", time.Now() // no part of the start-up budget
		return
	}

	check, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	err := l.health(check, m)
	// After any miss the engine may be a new one, with another model, context or cache.
	if err == nil && (m.State != pool.Ready || m.misses > 0) {
		var length int64
		if length, err = l.engines.ContextLength(check, m.Status(), l.pool.Spec.Engine); err == nil {
			m.ContextLength, m.canary.due, m.checker.due = length, time.Time{}, time.Time{}
			if warning := l.engines.Outdated(check, m.Status()); warning != "" {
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
		if m.misses++; m.State != pool.Ready || m.misses >= maxMisses || errors.Is(err, errPodNotReady) {
			m.enter(pool.Unhealthy, err.Error())
		}
	}
}

var errPodNotReady = errors.New("its pod is not ready")

// health takes a kubelet's word for a pod, which has already allowed for a few misses.
func (l *loop) health(ctx context.Context, m *member) error {
	switch pod := m.pod(); {
	case pod == nil:
		return l.engines.Healthy(ctx, m.Address)
	case !pod.Ready:
		return errPodNotReady
	}
	return nil
}
