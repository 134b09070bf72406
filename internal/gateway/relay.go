package gateway

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/queue"
	"saltgate/internal/gateway/route"
	"saltgate/internal/protocol/engine"
)

// sentAfter is when an engine that has not answered is taken to have the request. A dead connection shows sooner.
const sentAfter = 100 * time.Millisecond

// dispatch runs a job on a replica, with at most one retry, and records how it ended.
func (g *Gateway) dispatch(ctx context.Context, j *job, out infer.Sink) *infer.Error {
	j.dispatched = time.Now()
	serving := j.target.Serving(j.offer)
	if !j.Caller.Tenant.IsSystem() {
		serving = g.config.Alarms.sound(serving)
	}
	if len(serving) == 0 {
		j.outcome = billing.Rejected
		return catalog.NoEngine(j.offer.Model.Name)
	}
	first := serving
	if j.Seat != nil {
		if idle := g.config.Queues.idle(serving); len(idle) > 0 {
			first = idle
		}
	}
	replica, retry, failure := g.attempt(ctx, j, first, false, out)
	switch retry {
	case engine.SameReplica:
		_, _, failure = g.attempt(ctx, j, []pool.Replica{replica}, true, out)
	case engine.Elsewhere:
		others := slices.DeleteFunc(slices.Clone(serving), func(r pool.Replica) bool { return r.ID == replica.ID })
		if len(others) > 0 {
			_, _, failure = g.attempt(ctx, j, others, false, out)
		}
	}
	return failure
}

func (g *Gateway) attempt(ctx context.Context, j *job, candidates []pool.Replica, freshConnection bool, out infer.Sink) (pool.Replica, engine.Retry, *infer.Error) {
	choices := make([]route.Replica, len(candidates))
	for i, candidate := range candidates {
		choices[i] = route.Replica{ID: candidate.ID, Limit: j.target.Sequences(candidate.ID)}
	}
	chosen, use := g.config.Router.Acquire(j.work(), choices)
	result, replica := route.Abandoned, candidates[chosen]
	j.replica = replica.ID
	defer func() { use.End(result) }()
	known := 1 - float64(use.Uncached())/float64(max(j.work().PromptTokens, 1))
	defer g.config.Alarms.watch(j, replica, known)()
	stream, failure := g.prefill(ctx, j, replica, use.Uncached())
	if stream == nil {
		stream = g.engines.NewStream(ctx, j.call(replica), g.config.Deadlines)
		defer stream.Close()
	}

	j.estimate = g.beginEstimate(j, replica)
	defer j.estimate.end()

	var sinkErr error
	retry, prefilled := engine.Nowhere, failure == nil
	if prefilled && ctx.Err() == nil {
		retry, failure = j.open(stream, replica, freshConnection)
		if failure == nil {
			failure, sinkErr = j.relay(ctx, stream, use, out)
		}
	}
	if sinkErr != nil || j.cutOff {
		stream.Stop()
	}
	if j.counts = (billing.Counts{}); stream.Dispatched() {
		j.counts = j.countsOf(stream)
	}
	j.outcome, failure = j.ending(stream, failure, cmp.Or(sinkErr, context.Cause(ctx)))
	if j.outcome == billing.Completed && !j.cutOff {
		j.counts = j.estimate.complete(j.counts, stream)
	}
	if j.unsent = retry == engine.Elsewhere && !stream.Reached(); prefilled {
		result = resultOf(j.outcome, failure, retry)
	}
	return replica, retry, failure
}

// open sends the request, and has its prompt billed from the moment that the engine is known to have it.
func (j *job) open(stream *engine.Stream, replica pool.Replica, freshConnection bool) (engine.Retry, *infer.Error) {
	if !j.checkpoints() {
		return stream.Open(replica.Address, freshConnection)
	}
	hold := j.hold
	silence := time.AfterFunc(sentAfter, func() {
		if stream.Dispatched() {
			hold.Sent()
		}
	})
	defer silence.Stop()
	retry, failure := stream.Open(replica.Address, freshConnection)
	if failure == nil {
		hold.Sent()
	}
	return retry, failure
}

// countsOf replaces the estimate of a loose prompt, in the counts and in the queue's account of the tenant.
// From the first token on, it estimates the cached tokens until the engine gives them.
func (j *job) countsOf(stream *engine.Stream) billing.Counts {
	counts := stream.Counts()
	if j.loose != nil && stream.CountedPrompt() {
		j.loose.reported.Store(counts.PromptTokens)
	} else if j.loose != nil {
		counts.PromptTokens = j.loose.tokens()
	}
	if j.cutOff {
		counts.CompletionTokens = j.covered
	}
	if j.place != nil {
		j.place.Progress(counts.PromptTokens, counts.CompletionTokens)
	}
	return j.estimate.fill(counts)
}

// resultOf blames a replica only for what it did itself.
func resultOf(outcome billing.Outcome, failure *infer.Error, retry engine.Retry) route.Result {
	switch {
	case outcome == billing.Completed:
		return route.Served
	case failure == nil || retry == engine.SameReplica:
	case failure.Code == infer.EngineTimeout:
		return route.TimedOut
	case failure.Code == infer.EngineError:
		return route.Broken
	}
	return route.Abandoned
}

// relay copies deltas from the engine to the client, and holds none back while it waits for more.
func (j *job) relay(ctx context.Context, stream *engine.Stream, use route.Use, out infer.Sink) (failure *infer.Error, sinkErr error) {
	var written int64
	if j.place != nil {
		out = timedSink{out, j.place}
	}
	prefilled := false
	j.finished = make([]bool, j.req.Choices())
	for done := false; !done && failure == nil; {
		var deltas []infer.Delta
		generating := !stream.Finished() // after that, only the usage is still to come
		deltas, done, failure = stream.Next()
		j.estimate.frame(len(deltas) > 0)
		if !prefilled && j.place != nil && stream.Prefilled() {
			prefilled = true
			j.place.Prefilled()
		}
		if generating && failure == nil {
			deltas = j.withinHold(ctx, stream, deltas)
		}
		j.calls.see(deltas)
		more := !done && failure == nil && stream.Ready()
		if !more && j.checkpoints() {
			j.hold.Advance(j.countsOf(stream).Checkpoint())
		}
		if sinkErr != nil {
			continue // the client left after the last choice ended
		}

		if len(deltas) > 0 && j.firstToken.IsZero() {
			j.beginOutput(stream, use)
		}
		for _, delta := range deltas {
			if err := out.Write(delta); err != nil {
				return nil, err
			}
			written = j.covered
		}
		if j.cutOff {
			return nil, nil
		}
		if more {
			continue
		}
		if sinkErr = out.Flush(); sinkErr == nil && j.req.Stream {
			j.delivered = written
		}
		if sinkErr != nil && !stream.Finished() {
			break
		}
	}
	return failure, sinkErr
}

// timedSink tells a request's place for how long its client keeps it waiting.
type timedSink struct {
	infer.Sink
	place *queue.Place
}

func (s timedSink) Write(delta infer.Delta) error {
	s.place.Writing(time.Now())
	err := s.Sink.Write(delta)
	s.place.Wrote(time.Now())
	return err
}

func (s timedSink) Flush() error {
	s.place.Writing(time.Now())
	err := s.Sink.Flush()
	s.place.Wrote(time.Now())
	return err
}

// beginOutput comes before the first delta is written.
func (j *job) beginOutput(stream *engine.Stream, use route.Use) {
	j.firstToken = time.Now()
	use.FirstToken()
	if j.Seat != nil {
		j.Seat.change(func() { j.Seat.starting = false })
	}
	// A reply that is not streamed leaves only after its record is safe.
	if j.req.Stream && j.checkpoints() {
		j.hold.Secure(j.countsOf(stream).Checkpoint())
	}
}

// ending applies the table of outcomes. left is why our side gave the request up, if it did.
func (j *job) ending(stream *engine.Stream, failure *infer.Error, left error) (billing.Outcome, *infer.Error) {
	refusal, refusedBySink := errors.AsType[*infer.Error](left)
	switch {
	case refusedBySink && refusal.Status() == http.StatusBadRequest:
		return billing.Cancelled, refusal // the client asked for more than fits in one reply
	case refusedBySink:
		return billing.Failed, refusal
	case j.cutOff, stream.Finished():
		return billing.Completed, nil
	case errors.Is(left, ErrDrainDeadline):
		return billing.Failed, shuttingDown()
	case errors.Is(left, queue.ErrOverShare):
		return billing.Failed, j.reclaimed(left)
	case errors.Is(left, queue.ErrSlowReader):
		return billing.Cancelled, j.reclaimed(left)
	case left != nil && stream.Dispatched():
		return billing.Cancelled, nil
	case left != nil:
		return billing.Rejected, nil
	case failure.Status() == http.StatusBadRequest && j.firstToken.IsZero():
		return billing.Rejected, failure
	}
	return billing.Failed, failure
}

func shuttingDown() *infer.Error {
	return infer.Errorf(infer.ModelUnavailable, "", "The gateway is shutting down. Try again.").Because(ErrDrainDeadline)
}
