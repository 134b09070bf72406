package account

import (
	"context"
	"errors"
	"sync"
	"time"

	"saltgate/internal/infer"
)

const (
	// maxCalls leaves most of the store's connections to the meter and the catalog.
	maxCalls = 2
	// maxInLine bounds one tenant's calls, running and waiting.
	maxInLine = 256
	// changesPerMinute is low because each change makes every gateway load its configuration again.
	changesPerMinute = 300
)

var errNoTurn = errors.New("no turn at the store came in time")

// turns lets each tenant make one call at a time, so that one who floods delays the others by one call.
type turns struct {
	calls chan struct{}
	mu    sync.Mutex
	lines map[string]*line // only of tenants that have a call in hand
}

type line struct {
	length int
	head   chan struct{}
}

func newTurns() *turns {
	return &turns{calls: make(chan struct{}, maxCalls), lines: map[string]*line{}}
}

// take waits for a tenant's turn until ctx ends.
func (t *turns) take(ctx context.Context, tenantID string) (release func(), refusal *infer.Error) {
	l := t.join(tenantID)
	if l == nil {
		return nil, infer.Errorf(infer.StreamsExceeded, "", "This account has %d calls about itself under way, the most that it may. Wait for them.", maxInLine)
	}
	if enter(ctx, l.head) {
		if enter(ctx, t.calls) {
			return func() {
				<-t.calls
				<-l.head
				t.leave(tenantID, l)
			}, nil
		}
		<-l.head
	}
	t.leave(tenantID, l)
	return nil, unavailable(errNoTurn)
}

func enter(ctx context.Context, places chan struct{}) bool {
	select {
	case places <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

// join returns nil if the tenant's line is full.
func (t *turns) join(tenantID string) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	l := t.lines[tenantID]
	if l == nil {
		l = &line{head: make(chan struct{}, 1)}
		t.lines[tenantID] = l
	}
	if l.length == maxInLine {
		return nil
	}
	l.length++
	return l
}

func (t *turns) leave(tenantID string, l *line) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if l.length--; l.length == 0 {
		delete(t.lines, tenantID)
	}
}

// pace is a bucket of key changes for each tenant that has made one. The zero value is ready to use.
type pace struct {
	mu     sync.Mutex
	fullAt map[string]time.Time // when each bucket will have refilled
}

func (p *pace) allow(tenantID string, now time.Time) *infer.Error {
	p.mu.Lock()
	defer p.mu.Unlock()
	owed := time.Minute / changesPerMinute
	if fullAt := p.fullAt[tenantID]; fullAt.After(now) {
		owed += fullAt.Sub(now)
	}
	if owed > time.Minute {
		refusal := infer.Errorf(infer.RPMExceeded, "", "This account has reached its cap of %d changes to keys a minute.", changesPerMinute)
		refusal.RetryAfter = owed - time.Minute
		return refusal
	}
	if p.fullAt == nil {
		p.fullAt = map[string]time.Time{}
	}
	p.fullAt[tenantID] = now.Add(owed)
	return nil
}
