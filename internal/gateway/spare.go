package gateway

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/autoscale"
	"saltgate/internal/billing"
	"saltgate/internal/catalog"
	"saltgate/internal/infer"
	"saltgate/internal/pool"
	"saltgate/internal/queue"
	"saltgate/internal/tenant"
)

const (
	// idleAfter is how long a pool must be without other requests before batches may fill it.
	idleAfter = 10 * time.Second
	// idleStarts is how many lines may then await their first token on each replica. Otherwise it is one in all.
	idleStarts = 8
	// needLife is how long a batch's need stands after its runner last asked for a seat.
	needLife = 3 * time.Second
	// cacheMargin keeps batches so far below the watermark that they cause neither shedding nor growth.
	cacheMargin = 0.75
	// batchSuffix makes a queue's name into that under which gateways tell each other of their seats.
	batchSuffix = " batches"
)

var errDisplaced = errors.New("another request needs the place")

// spare is what batches have of a queue's capacity, and what is known of the rest. It is under the lock of Queues.
type spare struct {
	seats []*Seat // oldest first
	needs map[string]need

	capacity, wanted     int // sequences in all, and those that other requests want on all gateways
	otherSeats, partners int // of the other gateways that run batches
	cacheTight           bool
	busyAt               time.Time
}

type need struct {
	autoscale.Need
	at time.Time
}

// Seat is room for one line of a batch. A line waits in no queue, and gives way to any request that would have to.
type Seat struct {
	// Keep is called in the place of the settlement of a line that has completed. It stores the result and the
	// record together, and reports whether it has. Whatever is not kept is waived.
	Keep func(billing.Usage) bool

	queues    *Queues
	home      *line
	sequences int
	starting  bool
	displace  context.CancelCauseFunc
}

// LineTicket stands for the key that made a batch, which is checked again for each line.
func LineTicket(key tenant.Hash, scope string) Ticket {
	return Ticket{ID: uuid.Must(uuid.NewV7()), Arrived: time.Now(), key: key, scope: scope}
}

// Reserve returns a seat for a line of a batch, or nil if its model has none to spare now. Either way it
// tells the pool of the batch's need, which wakes it. A refusal means that no line of the batch can run.
// The context ends if the line has to give way.
func (g *Gateway) Reserve(ctx context.Context, ticket Ticket, batchID, model string, wants autoscale.Need) (*Seat, context.Context, *infer.Error) {
	target, serving, refusal := resolveLine(g.catalog.Current(), ticket, model)
	if refusal != nil {
		target, serving, refusal = resolveLine(g.catalog.Fresh(ctx), ticket, model)
	}
	if refusal != nil {
		return nil, nil, refusal
	}
	qs := g.config.Queues
	l, calm := qs.of(target), 2*len(qs.idle(serving)) > len(serving)
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if _, known := l.spare.needs[batchID]; !known {
		qs.hurry()
	}
	if l.spare.needs[batchID] = (need{wants, ticket.Arrived}); l.Running()+l.queued() > 0 {
		l.spare.busyAt = ticket.Arrived
	}
	if len(serving) == 0 || !l.spare.hasRoom(max(l.spare.wanted, l.Running()+l.queued()), len(serving), calm, ticket.Arrived) {
		return nil, nil, nil
	}
	seat := &Seat{queues: qs, home: l, sequences: 1, starting: true}
	ctx, seat.displace = context.WithCancelCause(ctx)
	l.spare.seats = append(l.spare.seats, seat)
	return seat, ctx, nil
}

func resolveLine(snapshot *catalog.Snapshot, ticket Ticket, model string) (*catalog.Target, []pool.Replica, *infer.Error) {
	caller, refusal := snapshot.Caller(ticket.key, ticket.scope, ticket.Arrived)
	if refusal != nil {
		return nil, nil, refusal
	}
	if !caller.Tenant.Batch {
		return nil, nil, NoBatches()
	}
	offer, target, refusal := snapshot.Resolve(caller, model, ticket.Arrived)
	if refusal != nil || target.Unavailable(offer) != nil {
		return target, nil, refusal
	}
	return target, target.Serving(offer), nil
}

// NoBatches refuses a tenant for whom batches are off.
func NoBatches() *infer.Error {
	return infer.Errorf(infer.InsufficientScope, "", "Batches store text, and are off for this account. Ask its operator to switch them on.")
}

// idle returns the replicas that compute no prompt from this gateway.
func (qs *Queues) idle(replicas []pool.Replica) []pool.Replica {
	return slices.DeleteFunc(slices.Clone(replicas), func(r pool.Replica) bool { return qs.router.Prefilling(r.ID) })
}

func (s *spare) taken() (sequences, starting int) {
	for _, seat := range s.seats {
		if sequences += seat.sequences; seat.starting {
			starting++
		}
	}
	return sequences, starting
}

// hasRoom is sparing with prompts while others use the pool, since a prompt that has begun delays all that follow it.
// A pool is calm while most of its replicas compute none.
func (s *spare) hasRoom(wanted, replicas int, calm bool, now time.Time) bool {
	own, starting := s.taken()
	room, mayStart := int(autoscale.BusyShare*float64(s.capacity))-wanted, starting == 0 && calm
	if now.Sub(s.busyAt) > idleAfter {
		room, mayStart = max(1, int(autoscale.IdleShare*float64(s.capacity))), starting < idleStarts*replicas
	}
	return mayStart && !s.cacheTight && own+s.otherSeats < room && own*(1+s.partners) < room
}

// update takes the demands of all gateways, and displaces the newest lines while they keep a request waiting.
func (s *spare) update(capacity int, cacheTight bool, requests, seats [][]queue.Demand, now time.Time) {
	s.capacity, s.cacheTight, s.wanted, s.otherSeats, s.partners = capacity, cacheTight, 0, 0, 0
	for _, demand := range slices.Concat(requests...) {
		s.wanted, s.busyAt = s.wanted+demand.Sequences, now
	}
	for _, demand := range slices.Concat(seats...) {
		s.otherSeats, s.partners = s.otherSeats+demand.Sequences, s.partners+1
	}
	own, _ := s.taken()
	for last := len(s.seats) - 1; last >= 0 && s.wanted > 0 && s.wanted+own+s.otherSeats > capacity; last-- {
		s.seats[last].displace(errDisplaced)
		own -= s.seats[last].sequences
	}
}

func (s *spare) need(now time.Time) (sum autoscale.Need) {
	maps.DeleteFunc(s.needs, func(_ string, n need) bool { return now.Sub(n.at) > needLife })
	for _, n := range s.needs {
		sum = autoscale.Need{Sequences: sum.Sequences + n.Sequences, Behind: sum.Behind || n.Behind}
	}
	return sum
}

func (s *Seat) change(change func()) {
	s.queues.mu.Lock()
	defer s.queues.mu.Unlock()
	change()
}

// Release gives the seat up.
func (s *Seat) Release() {
	s.displace(nil)
	s.change(func() {
		s.home.spare.seats = slices.DeleteFunc(s.home.spare.seats, func(other *Seat) bool { return other == s })
	})
}

// settle leaves the meter only a record that costs nothing. If Keep has stored the true one, that comes
// second and is ignored; if a crash of Postgres has lost it with its result, the waiver is right.
func (s *Seat) settle(j *job, usage billing.Usage) billing.Usage {
	waived := usage
	if usage.Outcome != billing.Rejected {
		waived.Outcome, waived.Cost, waived.Waived, waived.DeliveredTokens = billing.Failed, 0, usage.Cost+usage.Waived, 0
	}
	defer j.hold.Settle(waived)
	if usage.Outcome == billing.Completed && s.Keep(usage) {
		return usage
	}
	return waived
}
