package gateway

import (
	"context"
	"errors"
	"slices"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
)

// maxDisplacements is how often a line gives way on one gateway before it may keep its place. Each time wastes its work.
const maxDisplacements = 8

var errDisplaced = errors.New("another request needs the place")

// Seat is room for one line of a batch. A line waits in no queue, and gives way to any request that would have to.
type Seat struct {
	// Keep is called in the place of the settlement of a line that has completed. It stores the result and the
	// record together, and reports whether it has. Whatever is not kept is waived.
	Keep func(billing.Usage) bool

	queues    *Queues
	home      *line
	target    *catalog.Target
	batch     *need
	sequences int
	starting  bool
	displace  context.CancelCauseFunc

	number        int  // of its line, once Fit has been called
	displacements int  // of that line, before this run
	displaced     bool // in this run
}

// Fit makes the seat as wide as its line, before that is admitted. If the pool has no room for that now, the
// refusal is a 503, and the batch's next seats are that wide from the start.
func (s *Seat) Fit(number int, req *infer.Request) *infer.Error {
	sequences := sequencesOf(req, s.target)
	if most := halfAReplica(s.target); sequences > most {
		return tooWide(sequences, most, "line of a batch")
	}
	s.queues.mu.Lock()
	defer s.queues.mu.Unlock()
	s.number, s.displacements = number, s.batch.displacements[number]
	s.batch.width = sequences
	if sequences > s.sequences {
		s.sequences = 0
		if !s.home.spare.holds(sequences, s.home.wanted()) {
			return infer.Errorf(infer.PoolSaturated, "", "The pool has no room for the line now.")
		}
	}
	s.sequences = sequences
	return nil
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
		if s.starting {
			s.batch.refused = false // it had no line to run, or none that could start
		}
		if s.displaced && s.number > 0 {
			s.batch.displacements[s.number]++
		}
		s.home.spare.seats = slices.DeleteFunc(s.home.spare.seats, func(other *Seat) bool { return other == s })
	})
}

// settle leaves the meter only a record that costs nothing. If Keep has stored the true one, that comes
// second and is ignored; if a crash of Postgres has lost it with its result, the waiver is right.
func (s *Seat) settle(j *job, usage billing.Usage) billing.Usage {
	waived := usage
	if usage.Outcome != billing.Rejected {
		waived.Outcome, waived.DeliveredTokens = billing.Failed, 0
		waived.Cost, waived.Waived = 0, usage.Cost+usage.Waived
	}
	defer j.hold.Settle(waived)
	if usage.Outcome == billing.Completed && s.Keep(usage) {
		return usage
	}
	return waived
}
