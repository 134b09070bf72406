package meter

import (
	"time"

	"saltgate/internal/billing"
)

// The meter has three queues, of admissions, updates and records. Their items are under its lock.

// write is an item of any queue, as those who wait for it see it.
type write struct {
	// done is closed once the store has the item, or has gone down. The item's results can then be read.
	done   chan struct{}
	stored bool
}

func newWrite() write { return write{done: make(chan struct{})} }

// finish may be called again for a record, which is sent until it is stored. The first call stands.
func (w *write) finish(stored bool) {
	select {
	case <-w.done:
	default:
		w.stored = stored
		close(w.done)
	}
}

// admission asks for a new hold.
type admission struct {
	write
	quote billing.Quote

	verdict billing.Verdict
	hold    *Hold
}

// update sends an open hold's checkpoint, and the amount that it wants, without waiting for the next checkpoint.
type update struct {
	write
	hold *Hold

	refusal billing.Refusal // why the hold has less than it wants
}

// record is the usage of a request that has ended.
type record struct {
	write
	usage   billing.Usage
	endedAt time.Time
	spooled bool

	// Both are zero while it is queued.
	sequence int64 // of the round that stored it
	storedAt time.Time
}

func newRecord(usage billing.Usage) *record {
	return &record{write: newWrite(), usage: usage, endedAt: time.Now()}
}

// split takes at most so many items off the front of a queue.
func split[T any](queue []T, most int) (head, rest []T) {
	if len(queue) <= most {
		return queue, nil
	}
	return queue[:most:most], queue[most:]
}

// signal wakes one goroutine, and never blocks.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}
