package meter

import (
	"sync"
	"time"

	"saltgate/internal/billing"
)

// settleWait bounds how long a reply waits for its record. The record is written regardless.
const settleWait = 2 * time.Second

// Hold is an admitted request. It must be settled exactly once.
type Hold struct {
	meter   *Meter
	onGrace bool
	// The progress that the store and the spool were last given, under the meter's lock.
	stored  billing.Progress
	spooled *billing.Progress
	// tightened means that the amount has been lowered, and tighteningDue that the store has yet to hear of it.
	tightened, tighteningDue bool

	mu    sync.Mutex
	state billing.Hold
}

// settlement is a record on its way to the store. Its fields are under the meter's lock.
type settlement struct {
	usage             billing.Usage
	safe              chan struct{} // nil once its waiter has been let go
	spooled           bool          // the spool has it or is about to, and must not be cleared before it is stored
	endedAt, storedAt time.Time
}

// oldest is zero for no records.
func oldest(queue []*settlement) time.Time {
	if len(queue) == 0 {
		return time.Time{}
	}
	return queue[0].endedAt
}

func (s *settlement) release() {
	if s.safe != nil {
		close(s.safe)
		s.safe = nil
	}
}

// grant opens a hold. The caller has the meter's lock.
func (m *Meter) grant(quote billing.Quote, amount billing.Amount) *Hold {
	hold := &Hold{meter: m, state: quote.Hold, stored: quote.Progress}
	hold.state.Amount = amount
	m.open[quote.ID] = hold
	return hold
}

// Advance notes the progress that the next checkpoint stores.
func (h *Hold) Advance(progress billing.Progress) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.state.Progress = progress
}

// Mark is Advance for progress that is to be stored at once: that a request waits in a queue, or no longer does.
func (h *Hold) Mark(progress billing.Progress) {
	h.Advance(progress)
	m := h.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.up() && h.stored != progress { // after an outage, all holds are sent anyway
		m.marked = append(m.marked, h)
		m.wake.send()
	}
}

// Tighten lowers a loose hold, once its prompt has been counted, and has it stored at once.
// It may be called after Settle, and then does nothing.
func (h *Hold) Tighten(promptTokens int64, amount billing.Amount) {
	m := h.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	h.mu.Lock()
	defer h.mu.Unlock()
	if m.open[h.state.ID] != h {
		return
	}
	if h.state.Amount = min(h.state.Amount, amount); h.state.Estimated && h.state.Progress != billing.Queued {
		h.state.PromptTokens = promptTokens
	}
	if h.tightened, h.tighteningDue = true, true; m.up() { // after an outage, all holds are sent anyway
		m.marked = append(m.marked, h)
		m.wake.send()
	}
}

func (h *Hold) current() billing.Hold {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.state
}

// Settle hands the request's record over, to be sent until it is stored. It waits briefly for the
// store, or in an outage for the spool, so that a client which has its reply finds the charge made
// and the slot free on every gateway.
func (h *Hold) Settle(usage billing.Usage) {
	m, safe := h.meter, make(chan struct{})
	s := &settlement{usage: usage, safe: safe, endedAt: time.Now()}
	m.mu.Lock()
	delete(m.open, usage.ID)
	m.pending = append(m.pending, s)
	if m.grace != nil {
		m.grace.settled(h, s)
	}
	if !m.up() {
		m.shelve(s)
	}
	m.mu.Unlock()

	m.wake.send()
	patience := time.NewTimer(settleWait)
	defer patience.Stop()
	select {
	case <-safe:
	case <-patience.C:
	}
}
