// Package gateway is a request's life: admission, the queue, an engine, the relay and the bill.
// It knows no dialect. It imports the catalog, the meter, the store, the engine client, the probe
// and rules and values.
package gateway

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway/meter"
	"saltgate/internal/gateway/route"
	"saltgate/internal/protocol/engine"
)

// ErrDrainDeadline, as the cause with which a request's context ends, makes it the gateway's
// failure and not the client's choice.
var ErrDrainDeadline = errors.New("the gateway's drain deadline passed")

// Router chooses replicas. Benchmarks put other rules in the place of route.Router.
type Router interface {
	Acquire(route.Work, []route.Replica) (int, route.Use)
	Prefilling(replica string) bool
	Report(open map[string]int)
}

// Config is what a Gateway works with.
type Config struct {
	Secrets   tenant.Keyring
	Router    Router
	Deadlines engine.Deadlines
	Queues    *Queues
	Alarms    *Alarms
	// UploadBytes bounds each tenant's bodies that are arriving or wait to be decoded.
	UploadBytes int64
}

// Gateway serves inference requests.
type Gateway struct {
	config    Config
	catalog   *catalog.Catalog
	meter     *meter.Meter
	engines   *engine.Client
	estimator *route.Estimator
	floods    floodGate
	intake    *intakeShares
	welcome   sync.Map // the ids of the tenants whose last verdict was no refusal
}

// New returns a gateway. The catalog and the meter must be running.
func New(c *catalog.Catalog, m *meter.Meter, config Config) *Gateway {
	return &Gateway{
		config:    config,
		catalog:   c,
		meter:     m,
		engines:   engine.NewClient(),
		estimator: route.NewEstimator(),
		intake:    newIntakeShares(config.UploadBytes),
	}
}

// Ticket is a request whose key has been accepted.
type Ticket struct {
	ID        uuid.UUID
	Arrived   time.Time
	Caller    tenant.Caller
	BodyBytes int
	Intake    *Intake
	Pin       Pin
	Seat      *Seat // nil unless it is a line of a batch

	key   tenant.Hash
	scope string
}

// Pin sends a probe to a replica, to one of its data-parallel ranks, through a prefill replica, and to an
// adapter by its engine-side name. It counts only for a system key.
type Pin struct{ Replica, Rank, Prefill, Adapter string }

// Serve runs one request from admission to settlement. It returns what became of it,
// and what the client is to be told unless out has been ended or the client is gone.
func (g *Gateway) Serve(ctx context.Context, ticket Ticket, req *infer.Request, out infer.Sink) (Report, *infer.Error) {
	j, refusal := g.admit(ctx, ticket, req)
	if refusal != nil {
		return g.refused(ticket, req, refusal), refusal
	}
	j.admitted = time.Now()
	usage, failure := g.runAndSettle(ctx, j, out)
	if usage.Outcome == billing.Completed && j.Seat == nil {
		_ = out.End(usage) // the work is done and paid for, whether or not the client is still there
	}
	return j.report(&usage), failure
}

func (g *Gateway) runAndSettle(ctx context.Context, j *job, out infer.Sink) (usage billing.Usage, failure *infer.Error) {
	j.outcome = billing.Failed // stands if there is a panic
	defer func() {
		j.ended = time.Now()
		if usage = j.usage(); j.Seat != nil {
			usage = j.Seat.settle(j, usage)
			return
		}
		j.settle(usage, failure) // outlives ctx: a client that hangs up still pays
		g.floods.settled(usage.TenantID)
	}()
	if j.loose != nil {
		defer j.tightenSoon()()
	}
	out.Begin(j.head())
	// Neither is demand. A line has its seat, and a probe must not be kept from a saturated replica.
	if j.Seat != nil || j.Caller.Tenant.IsSystem() {
		return usage, g.dispatch(ctx, j, out)
	}
	return usage, g.queueAndDispatch(ctx, j, out)
}

func (g *Gateway) queueAndDispatch(ctx context.Context, j *job, out infer.Sink) *infer.Error {
	l := g.config.Queues.of(j.target)
	counted := l.offer(j)
	if j.cold {
		if served, refusal := g.awaitEngine(ctx, j, l); !served {
			j.outcome = billing.Rejected
			return refusal
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	j.place = g.config.Queues.enter(j, stop)
	defer j.place.Leave()
	if turn, refusal := g.await(ctx, j); !turn {
		j.outcome = billing.Rejected
		return refusal
	}
	l.started(j, counted)
	failure := g.dispatch(ctx, j, out)
	if j.counts.PromptTokens > 0 {
		// An estimate counts too: a hit that was cancelled is no reason to add replicas.
		computed := j.counts.PromptTokens - j.counts.Cached()
		if j.handoff != nil {
			computed = 0 // that was another replica's work
		}
		l.tally.End(j.size.PromptLow, computed, j.counts.CompletionTokens, j.places(), time.Since(j.dispatched))
	}
	return failure
}
