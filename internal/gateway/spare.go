package gateway

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/autoscale"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/queue"
	"saltgate/internal/domain/tenant"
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

// spare is what batches have of a queue's capacity, and what is known of the rest. It is under the lock of Queues.
type spare struct {
	seats []*Seat // oldest first
	needs map[string]*need

	capacity, wanted     int // sequences in all, and those that other requests want on all gateways
	otherSeats, partners int // of the other gateways that run batches
	cacheTight           bool
	busyAt               time.Time
}

// need is what is known of one batch.
type need struct {
	autoscale.Need
	at      time.Time
	tenant  string
	width   int  // the sequences of its latest line
	refused bool // it has asked for a seat in vain, and still wants one

	displacements map[int]int // by the line's number
}

// LineTicket stands for the key that made a batch, which is checked again for each line.
func LineTicket(key tenant.Hash, scope string) Ticket {
	return Ticket{ID: uuid.Must(uuid.NewV7()), Arrived: time.Now(), key: key, scope: scope}
}

// Reserve returns a seat for a line of a batch, or nil if its model has none to spare now. Either way it
// tells the pool of the batch's need, which wakes it. A refusal means that no line of the batch can run.
// The context ends if the line has to give way.
func (g *Gateway) Reserve(ctx context.Context, ticket Ticket, batchID, model string, wants autoscale.Need) (*Seat, context.Context, *infer.Error) {
	target, serving, refusal := resolveLine(g.catalog.Current(), &ticket, model)
	if refusal != nil {
		target, serving, refusal = resolveLine(g.catalog.Fresh(ctx), &ticket, model)
	}
	if refusal != nil {
		return nil, nil, refusal
	}
	qs := g.config.Queues
	l, calm := qs.of(target), 2*len(qs.idle(serving)) > len(serving)
	qs.mu.Lock()
	defer qs.mu.Unlock()
	batch := l.spare.needs[batchID]
	if batch == nil {
		batch = &need{tenant: ticket.Caller.Tenant.ID, width: 1, displacements: map[int]int{}}
		l.spare.needs[batchID] = batch
		qs.hurry()
	}
	batch.Need, batch.at = wants, ticket.Arrived
	batch.width = min(batch.width, halfAReplica(target)) // the pool's engines may have been changed
	if l.Running()+l.queued() > 0 {
		l.spare.busyAt = ticket.Arrived
	}
	wanted := l.wanted()
	room := len(serving) > 0 && l.spare.hasRoom(wanted, len(serving), calm, ticket.Arrived)
	batch.refused = !room || !l.spare.holds(batch.width, wanted) || !l.spare.isTurnOf(batch, wanted)
	if batch.refused {
		return nil, nil, nil
	}
	seat := &Seat{queues: qs, home: l, target: target, batch: batch, sequences: batch.width, starting: true}
	ctx, seat.displace = context.WithCancelCause(ctx)
	l.spare.seats = append(l.spare.seats, seat)
	return seat, ctx, nil
}

// resolveLine also sets the ticket's caller.
func resolveLine(
	snapshot *catalog.Snapshot, ticket *Ticket, model string,
) (*catalog.Target, []pool.Replica, *infer.Error) {
	caller, refusal := snapshot.Caller(ticket.key, ticket.scope, ticket.Arrived)
	if refusal != nil {
		return nil, nil, refusal
	}
	if !caller.Tenant.Batch {
		return nil, nil, NoBatches()
	}
	ticket.Caller = caller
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
		room, mayStart = s.mostSeats(), starting < idleStarts*replicas
	}
	return mayStart && !s.cacheTight && own+s.otherSeats < room && own*(1+s.partners) < room
}

// wanted is the sequences that requests other than lines want, on all gateways.
func (l *line) wanted() int { return max(l.spare.wanted, l.Running()+l.queued()) }

// mostSeats is the sequences that lines may have at any time.
func (s *spare) mostSeats() int { return max(1, int(autoscale.IdleShare*float64(s.capacity))) }

// holds reports whether all the sequences of one more line fit.
func (s *spare) holds(sequences, wanted int) bool {
	own, _ := s.taken()
	return own+s.otherSeats+wanted+sequences <= s.mostSeats()
}

// isTurnOf reports false while another tenant that has fewer seats waits for one that could come free.
func (s *spare) isTurnOf(batch *need, wanted int) bool {
	held := map[string]int{}
	for _, seat := range s.seats {
		held[seat.batch.tenant] += seat.sequences
	}
	for _, other := range s.needs {
		couldFit := s.otherSeats+wanted+other.width <= s.mostSeats()
		if other.refused && couldFit && held[other.tenant] < held[batch.tenant] {
			return false
		}
	}
	return true
}

// update takes the demands of all gateways, and displaces lines while they keep a request waiting.
func (s *spare) update(capacity int, cacheTight bool, requests, seats [][]queue.Demand, now time.Time) {
	s.capacity, s.cacheTight, s.wanted, s.otherSeats, s.partners = capacity, cacheTight, 0, 0, 0
	for _, demand := range slices.Concat(requests...) {
		s.wanted, s.busyAt = s.wanted+demand.Sequences, now
	}
	for _, demand := range slices.Concat(seats...) {
		s.otherSeats, s.partners = s.otherSeats+demand.Sequences, s.partners+1
	}
	own, _ := s.taken()
	if s.wanted > 0 && s.wanted+own+s.otherSeats > capacity {
		s.displace(s.wanted + own + s.otherSeats - capacity)
	}
}

// displace frees so many sequences. The newest lines go first, but those that have gone before go last.
// The very last stays if it has gone often enough, so that every line ends, and only one is ever in a request's way.
func (s *spare) displace(sequences int) {
	seats := slices.Clone(s.seats)
	slices.Reverse(seats)
	slices.SortStableFunc(seats, func(a, b *Seat) int { return cmp.Compare(a.displacements, b.displacements) })
	if last := len(seats) - 1; last >= 0 && seats[last].displacements >= maxDisplacements {
		seats = seats[:last]
	}
	for _, seat := range seats {
		if sequences <= 0 {
			return
		}
		seat.displaced = true
		seat.displace(errDisplaced)
		sequences -= seat.sequences
	}
}

func (s *spare) need(now time.Time) (sum autoscale.Need) {
	maps.DeleteFunc(s.needs, func(_ string, n *need) bool { return now.Sub(n.at) > needLife })
	for _, n := range s.needs {
		sum = autoscale.Need{Sequences: sum.Sequences + n.Sequences, Behind: sum.Behind || n.Behind}
	}
	return sum
}
