// Package meter is a gateway's only writer of money. It sends admissions, checkpoints and
// settlements to the store in batches under the gateway's lease, sweeps the leases of dead gateways,
// and carries on from a spool while the store is down.
// It imports only the store, the spool and billing.
package meter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/billing"
	"saltgate/internal/store"
)

// maxWaiting bounds the admissions that wait for the next batch.
const maxWaiting = 20_000

// ErrUnavailable means that a request can't be admitted because the store doesn't answer.
var ErrUnavailable = errors.New("the store does not answer")

// Config tunes a Meter.
type Config struct {
	// ID names the lease. It is new for each process.
	ID uuid.UUID
	// Lease is how long the gateway may be silent before others take it for dead.
	Lease           time.Duration
	CheckpointEvery time.Duration
	// DurableHolds makes every batch wait for Postgres's disk, not only one batch a second.
	DurableHolds bool

	// With a SpoolDir, requests are admitted during an outage of the store: for GraceWindow, and up
	// to GraceBudget for each tenant.
	SpoolDir    string
	GraceWindow time.Duration
	GraceBudget billing.Amount

	// OnVersion is told the store's configuration version after each batch.
	OnVersion func(int64)
	Log       *slog.Logger
}

func (c Config) renewEvery() time.Duration { return min(time.Second, c.Lease/4) }

// Meter admits and settles requests. Its Run must be running.
type Meter struct {
	store  *store.Store
	config Config
	wake   signal

	mu      sync.Mutex
	asks    []*ask
	open    map[uuid.UUID]*Hold
	marked  []*Hold       // to be checkpointed in the next batch
	pending []*settlement // not yet in the store
	// restoreDue means that the store's holds may differ from open.
	restoreDue bool
	// Batches have succeeded without a break from healthySince to lastBatch.
	healthySince, lastBatch time.Time
	downSince               time.Time // zero while the store answers
	grace                   *grace    // nil without a spool

	oldestInFlight  time.Time // when the first record of the batch under way was handed over
	failed, dropped int
}

type ask struct {
	quote   billing.Quote
	done    chan struct{}
	hold    *Hold
	verdict billing.Verdict
	err     error
}

// signal wakes one goroutine, and never blocks.
type signal chan struct{}

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Open returns a meter that takes over what is in the spool.
func Open(ctx context.Context, s *store.Store, config Config) (*Meter, error) {
	m := &Meter{store: s, config: config, wake: make(signal, 1), open: map[uuid.UUID]*Hold{}, restoreDue: true}
	if config.SpoolDir != "" {
		if err := m.openSpool(ctx); err != nil {
			return nil, fmt.Errorf("open the spool: %w; give each gateway a --spool-dir of its own", err)
		}
	}
	return m, nil
}

// Run works until ctx ends, and then until every record is safe. Settle all holds before ending it.
func (m *Meter) Run(ctx context.Context) error {
	var loops sync.WaitGroup
	loops.Go(func() { m.sweep(ctx) })
	if m.grace != nil {
		defer m.grace.spool.Close()
		loops.Go(func() { m.followStandings(ctx) })
		loops.Go(func() { m.feedSpool(ctx) })
	}
	w := &writer{Meter: m}
	w.run(ctx)
	loops.Wait()
	return w.finish()
}

// Admit asks for a hold, which is nil if the verdict is a refusal. It takes no context: a hold that
// is granted must reach someone who will settle it, and the wait is bounded by the store's timeouts.
func (m *Meter) Admit(quote billing.Quote) (*Hold, billing.Verdict, error) {
	a := &ask{quote: quote, done: make(chan struct{}), err: ErrUnavailable}
	m.mu.Lock()
	queued := m.up() && len(m.asks) < maxWaiting
	if queued {
		m.asks = append(m.asks, a)
	}
	m.mu.Unlock()
	if queued {
		m.wake.send()
		<-a.done
	}
	if a.err != nil && m.grace != nil {
		return m.admitOnGrace(quote)
	}
	return a.hold, a.verdict, a.err
}

func (m *Meter) up() bool { return m.downSince.IsZero() }

// Status is a meter's state, for readiness and metrics.
type Status struct {
	StoreUp   bool
	OnGrace   bool // the store is down, and requests are still admitted
	OpenHolds int
	Unsettled int
	Lag       time.Duration // of the oldest that is unsettled
	// Failures counts the batches that had to be sent again, and Dropped the records that the store refused.
	Failures, Dropped int
}

// Status returns the meter's state.
func (m *Meter) Status() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	status := Status{StoreUp: m.up(), OnGrace: m.onGrace(), OpenHolds: len(m.open), Unsettled: len(m.pending), Failures: m.failed, Dropped: m.dropped}
	if status.Unsettled > 0 || !m.oldestInFlight.IsZero() {
		status.Lag = time.Since(cmp.Or(m.oldestInFlight, oldest(m.pending)))
	}
	return status
}

// Ready returns nil while requests can be admitted.
func (m *Meter) Ready(context.Context) error {
	if status := m.Status(); !status.StoreUp && !status.OnGrace {
		return ErrUnavailable
	}
	return nil
}
