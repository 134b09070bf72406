package control

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/pool"
)

const (
	// unhealthyLimit is how long an engine of ours may fail its checks before it is replaced.
	unhealthyLimit = time.Minute
	// routingLag is how long a request that was admitted before a drain may take to reach its engine.
	routingLag = 2 * time.Second
	maxBackoff = time.Minute
)

// startLimiter slows the restarts of an engine that keeps failing, and remembers why it does.
type startLimiter struct {
	profile  string
	backoff  time.Duration
	earliest time.Time
	noRoom   bool
	shortage string // holds only until there is room
	failure  string // holds until an engine is ready
}

func (s *startLimiter) failed(message string) {
	s.backoff = min(max(2*s.backoff, time.Second), maxBackoff)
	s.earliest, s.failure = time.Now().Add(s.backoff), message
}

func (l *loop) launch() pool.Launch {
	return pool.Launch{Pool: l.pool.Name, Spec: l.pool.Spec, Model: l.model}
}

// shape starts, drains and stops the engines that control runs itself.
func (l *loop) shape(ctx context.Context) {
	launch := l.launch()
	want, profile := l.scaler.Replicas, launch.Profile()
	if profile != l.starts.profile {
		l.starts = startLimiter{profile: profile}
	}

	l.condemnWrong(profile)
	var members []pool.Member
	for _, m := range l.members {
		if m.instance != nil {
			l.retire(m)
			m.Outdated = m.instance.Profile != profile
			planned := pool.Member{ID: m.ID, State: m.State, Current: !m.Outdated && !l.mustGo(m), Load: m.load}
			if m.State == pool.Ready && (!m.Serves() || !m.Outdated && l.lacksAdapters(m)) {
				planned.State = pool.Starting // it can take nobody's place before it is proven
			}
			members = append(members, planned)
		}
	}
	plan := pool.NextStep(members, want, l.starts.noRoom)
	if l.pool.Spec.Rollout == v1alpha1.RolloutReplace {
		plan = pool.NextStepWithoutSurge(members, want)
	}
	for _, m := range l.members {
		if slices.Contains(plan.Drain, m.ID) {
			m.enter(pool.Draining, "")
		}
	}
	if plan.Start == 0 && !slices.ContainsFunc(members, func(m pool.Member) bool { return m.Current && m.State == pool.Starting }) {
		l.starts = startLimiter{profile: profile}
	}
	replacing := slices.ContainsFunc(members, func(m pool.Member) bool { return !m.Current || m.State == pool.Draining })
	l.start(ctx, launch, plan.Start, replacing)
	if slices.ContainsFunc(l.members, func(m *member) bool { return m.State == pool.Draining }) {
		l.starts.noRoom = false // the room that it leaves may be enough, and then no serving engine has to go
	}
	l.scaler.NextInLine = l.starts.shortage != "" && l.scaler.roomMayCome
}

// start adds engines. A lack of room is no fault while the pool's own engines have yet to make way.
func (l *loop) start(ctx context.Context, launch pool.Launch, count int, replacing bool) {
	for ; count > 0 && time.Now().After(l.starts.earliest); count-- {
		err := l.runtime.Start(ctx, launch)
		l.starts.noRoom, l.starts.shortage = errors.Is(err, pool.ErrNoRoom), ""
		switch {
		case err == nil:
			continue
		case !l.starts.noRoom:
			l.starts.failed(err.Error())
		case !replacing:
			l.starts.shortage = err.Error()
		}
		return
	}
}

// retire stops an engine that has ended, is stuck, or has drained.
func (l *loop) retire(m *member) {
	waited, spec := time.Since(m.since), l.pool.Spec
	var failure string
	switch {
	case m.stopping:
		return
	case m.instance.Err != nil:
		failure = m.instance.Err.Error()
	case m.State == pool.Starting && waited > time.Duration(spec.Probes.StartupBudgetMinutes)*time.Minute:
		failure = fmt.Sprintf("an engine was not ready after %d minutes; raise probes.startupBudgetMinutes", spec.Probes.StartupBudgetMinutes)
	case m.State == pool.Unhealthy && waited > unhealthyLimit:
		failure = "an engine stopped answering and was replaced: " + m.Message
	case m.protocol != l.pool.Protocol() && m.State != pool.Draining:
		m.enter(pool.Draining, "") // it can't stand in while its successor starts
		return
	case m.State != pool.Draining || !l.drained(m, waited):
		return
	}

	if failure != "" {
		l.log.Error("an engine has failed", "pool", l.pool.Name, "id", m.ID, "cause", failure)
		l.starts.failed(failure)
	}
	m.enter(pool.Draining, failure)
	m.stopping = true
	id := m.ID
	l.tasks.Go(func() { l.runtime.Stop(id) })
}

// drained asks the engine itself, since it sees the work of every gateway.
func (l *loop) drained(m *member, waited time.Duration) bool {
	if !m.served || waited > time.Duration(l.pool.Spec.Drain.MaxStreamSeconds)*time.Second {
		return true
	}
	return m.load != nil && m.load.Open == 0 && m.loadAt.Sub(m.since) > routingLag
}
