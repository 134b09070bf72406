// Package fair divides what a process has among its tenants, so that none can take it all.
// It imports nothing of ours, and does no I/O.
package fair

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// ErrTooManyWaiting refuses a tenant that already has as many calls waiting as it may.
var ErrTooManyWaiting = errors.New("too many calls are waiting")

// Slots is a semaphore of which each tenant may hold only a share. Tenants take turns at the slots that come free,
// so one that has many calls waiting delays each of the others by one call.
type Slots struct {
	perTenant, waitingPerTenant int

	mu      sync.Mutex
	free    int
	tenants map[string]*slotUser // only those that hold a slot or wait for one
	turns   []*slotUser          // those that wait, in the order in which they will be served
}

type slotUser struct {
	id      string
	held    int
	waiting []chan struct{} // each is closed when its call has a slot
}

// NewSlots returns total slots. A tenant may hold perTenant of them, and have waitingPerTenant more calls waiting.
func NewSlots(total, perTenant, waitingPerTenant int) *Slots {
	return &Slots{
		perTenant:        perTenant,
		waitingPerTenant: waitingPerTenant,
		free:             total,
		tenants:          map[string]*slotUser{},
	}
}

// Acquire waits for a slot, and returns the function that frees it, which may be called more than once.
// It fails with ErrTooManyWaiting, or with the context's error.
func (s *Slots) Acquire(ctx context.Context, tenantID string) (release func(), err error) {
	user, granted, err := s.join(tenantID)
	if err != nil {
		return nil, err
	}
	release = sync.OnceFunc(func() { s.release(user) })
	if granted == nil {
		return release, nil
	}

	select {
	case <-granted:
		return release, nil
	case <-ctx.Done():
		if !s.stopWaiting(user, granted) {
			release()
		}
		return nil, ctx.Err()
	}
}

// join takes a slot at once, or returns the channel on which to wait for one.
func (s *Slots) join(tenantID string) (user *slotUser, granted chan struct{}, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	user = s.tenants[tenantID]
	if user == nil {
		user = &slotUser{id: tenantID}
		s.tenants[tenantID] = user
	}
	// A slot is free only if nobody who may take it is waiting, so this passes nobody.
	if s.free > 0 && user.held < s.perTenant {
		s.free--
		user.held++
		return user, nil, nil
	}
	if len(user.waiting) >= s.waitingPerTenant {
		s.forgetIfIdle(user)
		return nil, nil, ErrTooManyWaiting
	}

	granted = make(chan struct{})
	user.waiting = append(user.waiting, granted)
	if len(user.waiting) == 1 {
		s.turns = append(s.turns, user)
	}
	return user, granted, nil
}

// stopWaiting reports false if the call has been given a slot in the meantime.
func (s *Slots) stopWaiting(user *slotUser, granted chan struct{}) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.Index(user.waiting, granted)
	if at < 0 {
		return false
	}
	user.waiting = slices.Delete(user.waiting, at, at+1)
	if len(user.waiting) == 0 {
		s.leaveTurns(user)
	}
	s.forgetIfIdle(user)
	return true
}

func (s *Slots) release(user *slotUser) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free++
	user.held--
	// Having just had a turn, it goes behind those that began to wait during that turn.
	s.moveToBack(user)
	s.grantNext()
	s.forgetIfIdle(user)
}

func (s *Slots) grantNext() {
	at := slices.IndexFunc(s.turns, func(user *slotUser) bool { return user.held < s.perTenant })
	if at < 0 {
		return
	}
	next := s.turns[at]
	s.free--
	next.held++
	close(next.waiting[0])
	next.waiting = next.waiting[1:]
	s.moveToBack(next)
}

func (s *Slots) moveToBack(user *slotUser) {
	s.leaveTurns(user)
	if len(user.waiting) > 0 {
		s.turns = append(s.turns, user)
	}
}

func (s *Slots) leaveTurns(user *slotUser) {
	s.turns = slices.DeleteFunc(s.turns, func(other *slotUser) bool { return other == user })
}

func (s *Slots) forgetIfIdle(user *slotUser) {
	if user.held == 0 && len(user.waiting) == 0 {
		delete(s.tenants, user.id)
	}
}
