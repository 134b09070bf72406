package meter

import (
	"iter"
	"maps"
	"slices"

	"saltgate/internal/store"
)

const (
	// maxQuotes keeps a batch's reply within a socket's buffer, so that Postgres can commit and free
	// its locks even if this process stops reading.
	maxQuotes      = 256
	maxSettlements = 1024
)

// flight is a batch with those who wait for it.
type flight struct {
	store.Batch
	asks        []*ask
	settlements []*settlement
}

func (f *flight) items() int { return len(f.asks) + len(f.settlements) }

// take makes the next batch, or returns nil if there is nothing to say.
func (w *writer) take() *flight {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.restoreDue && !w.durableDue && len(w.asks)+len(w.pending)+len(w.marked) == 0 {
		return nil
	}
	w.sequence++
	f := &flight{Batch: store.Batch{
		Lease: w.config.ID, LeaseMS: w.config.Lease.Milliseconds(), Sequence: w.sequence, Acknowledged: w.acknowledged,
		Durable: w.durableDue || w.restoreDue || w.config.DurableHolds,
	}}
	if w.restoreDue {
		// A restore is applied even if commits were lost, so all that is not durable goes again.
		w.pending, w.unsynced = slices.Concat(w.unsynced, w.pending), nil
		f.Restore, w.restoreDue = new(store.Restore), false
		for _, s := range w.pending {
			f.Restore.Settling = append(f.Restore.Settling, s.usage.ID)
		}
	}
	if f.Restore != nil || w.checkpointDue {
		f.addProgress(maps.Values(w.open))
	} else {
		f.addProgress(slices.Values(w.marked))
	}
	w.marked = nil

	settlements, quotes := maxSettlements, maxQuotes
	switch {
	case w.suspects > 0 && f.Restore != nil:
		settlements, quotes = 0, 0
	case w.suspects > 0:
		settlements, quotes = 1, 1-min(1, len(w.pending))
	case len(w.pending) > maxSettlements:
		quotes = 0 // a balance means little until the backlog is charged to it
	}
	f.settlements, w.pending = split(w.pending, settlements)
	w.oldestInFlight = oldest(f.settlements)
	f.asks, w.asks = split(w.asks, quotes)
	for _, s := range f.settlements {
		f.Settlements = append(f.Settlements, s.usage)
	}
	for _, a := range f.asks {
		f.Quotes = append(f.Quotes, a.quote)
	}
	return f
}

func (f *flight) addProgress(holds iter.Seq[*Hold]) {
	for hold := range holds {
		state := hold.current()
		if f.Restore != nil {
			f.Restore.Open = append(f.Restore.Open, state)
		}
		if hold.tighteningDue || hold.tightened && f.Restore != nil {
			f.Tightened, hold.tighteningDue = append(f.Tightened, state), false
		}
		if f.Restore != nil || state.Progress != hold.stored {
			hold.stored = state.Progress
			f.Checkpoints = append(f.Checkpoints, store.Checkpoint{ID: state.ID, Progress: state.Progress})
		}
	}
}

func split[T any](queue []T, most int) (head, rest []T) {
	if len(queue) <= most {
		return queue, nil
	}
	return queue[:most:most], queue[most:]
}
