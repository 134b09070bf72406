package meter

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saltgate/internal/store"
)

const (
	exchangeTimeout = 3 * time.Second
	// failuresToOutage gives a broken connection one retry before any client hears of it.
	failuresToOutage = 2
	retryEvery       = 200 * time.Millisecond
	// finalFlush is how long a gateway that is stopping keeps trying to store its last records.
	finalFlush = 10 * time.Second
)

// writer is the state of the one goroutine that sends batches. It has no timer for batching:
// it sends at once when idle, and arrivals collect while a call is in flight.
type writer struct {
	*Meter
	sequence, acknowledged int64
	// unsynced are in the store, but a crash of Postgres could still lose them.
	unsynced []*settlement

	durableDue, checkpointDue bool
	failures                  int
	// suspects is how many items are still to be sent singly, to find one that the store refuses.
	suspects int
}

func (w *writer) run(ctx context.Context) {
	renewals := time.NewTicker(w.config.renewEvery())
	defer renewals.Stop()
	checkpoints := time.NewTicker(w.config.CheckpointEvery)
	defer checkpoints.Stop()

	for ctx.Err() == nil {
		wake, retry := w.wake, (<-chan time.Time)(nil)
		if more := w.send(); w.failures >= failuresToOutage {
			wake, retry = nil, time.After(retryEvery)
		} else if more {
			w.wake.send()
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-retry:
		case <-renewals.C:
			w.durableDue = true
		case <-checkpoints.C:
			w.checkpointDue, w.durableDue = true, true
		}
	}
}

func (w *writer) finish() error {
	for deadline := time.Now().Add(finalFlush); ; {
		w.durableDue = true
		more := w.send()
		switch unsettled := w.Status().Unsettled; {
		case w.failures == 0 && !more:
			ctx, cancel := context.WithTimeout(context.Background(), exchangeTimeout)
			defer cancel()
			_ = w.store.EndLease(ctx, w.config.ID) // otherwise it expires
			return nil
		case w.failures < failuresToOutage:
		case unsettled == 0:
			return nil
		case w.grace != nil && w.spoolSettlements() == nil:
			w.config.Log.Warn("the next gateway that starts on this spool will store its records", "records", unsettled)
			return nil
		case time.Now().After(deadline):
			return fmt.Errorf("%w, so the last %d requests will be billed only to their checkpoints; --spool-dir prevents this", ErrUnavailable, unsettled)
		default:
			time.Sleep(retryEvery)
		}
	}
}

// send makes one round trip if there is anything to say, and reports whether more is waiting.
func (w *writer) send() (more bool) {
	f := w.take()
	if f == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), exchangeTimeout)
	receipt, err := w.store.Exchange(ctx, f.Batch)
	cancel()

	w.mu.Lock()
	w.oldestInFlight = time.Time{}
	switch {
	case store.IsBadData(err) && f.items() > 0:
		w.isolate(f, err)
	case err != nil:
		w.fail(f, err)
	case receipt.OutOfStep:
		w.config.Log.Warn("the store has lost or swept this gateway's holds; restoring them")
		w.putBack(f)
	default:
		w.commit(f, receipt)
	}
	more = w.restoreDue || len(w.asks)+len(w.pending) > 0
	w.mu.Unlock()

	if w.grace != nil && f.Durable && w.acknowledged == f.Sequence {
		w.clearSpool()
	}
	return more
}

// putBack undoes take. Whether or not the batch was applied, the restore that follows makes it right.
func (w *writer) putBack(f *flight) {
	w.asks = slices.Concat(f.asks, w.asks)
	w.pending, w.unsynced = slices.Concat(w.unsynced, f.settlements, w.pending), nil
	w.restoreDue = true
}

func (w *writer) commit(f *flight, receipt store.Receipt) {
	now := time.Now()
	if !w.up() {
		w.config.Log.Info("the store is back", "records_to_send", len(f.settlements)+len(w.pending))
	}
	if !w.unbroken(now) {
		w.healthySince = now
	}
	w.acknowledged, w.failures, w.lastBatch, w.downSince = f.Sequence, 0, now, time.Time{}
	w.durableDue, w.checkpointDue = false, false
	w.suspects = max(0, w.suspects-f.items())
	w.config.OnVersion(receipt.ConfigVersion)

	for _, s := range f.settlements {
		s.storedAt = now
		s.release()
	}
	if w.unsynced = append(w.unsynced, f.settlements...); f.Durable {
		w.unsynced = nil
	}
	for _, a := range f.asks {
		if a.verdict, a.err = receipt.Verdicts[a.quote.ID], nil; a.verdict.Refusal == "" {
			a.hold = w.grant(a.quote, a.verdict.Amount)
		}
		if w.grace != nil {
			w.grace.judged(a.quote, a.verdict)
		}
		close(a.done)
	}
}

func (w *writer) fail(f *flight, err error) {
	w.putBack(f)
	w.healthySince = time.Time{}
	w.failed++
	if w.failures++; w.failures != failuresToOutage {
		return
	}
	w.config.Log.Error("the store does not answer", "error", err)
	w.downSince = time.Now()
	for _, a := range w.asks {
		close(a.done)
	}
	w.asks = nil
	for _, s := range w.pending {
		s.storedAt = time.Time{} // the store may have lost it
		w.shelve(s)
	}
	if w.grace != nil {
		w.grace.wake.send() // for the requests that are running
	}
}

// isolate handles a batch that the store refused for one of its values, so that only that item fails.
func (w *writer) isolate(f *flight, err error) {
	if w.suspects == 0 {
		w.suspects = f.items() + len(w.unsynced)
		w.putBack(f)
		return
	}
	w.suspects--
	for _, a := range f.asks {
		w.config.Log.Error("the store refuses a quote", "id", a.quote.ID, "error", err)
		close(a.done)
	}
	for _, s := range f.settlements {
		w.config.Log.Error("the store refuses a record, which is dropped", "usage", s.usage, "error", err)
		s.storedAt = time.Now()
		w.dropped++
		s.release()
	}
	w.restoreDue = true // frees its hold, and resends the checkpoints
}
