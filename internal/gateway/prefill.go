package gateway

import (
	"context"
	"errors"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
	"saltgate/internal/gateway/route"
	"saltgate/internal/protocol/engine"
)

// prefillers returns the replicas that may compute a job's prompt for a decode replica, which would
// otherwise compute so many tokens. With none, it does.
func (g *Gateway) prefillers(j *job, decoder pool.Replica, uncached int64) ([]pool.Replica, *infer.Error) {
	if j.Pin.Prefill != "" {
		pinned, refusal := g.catalog.Current().Pinned(j.target.Model.Name, j.Pin.Prefill)
		if refusal != nil {
			return nil, refusal
		}
		return pinned.Replicas, nil
	}
	if len(j.target.Prefills) == 0 {
		return nil, nil
	}
	p := j.target.PoolOf(decoder.ID)
	// An outdated replica may have been started without a connector. Only decode replicas load adapters.
	if p.Phase() != pool.Decode || decoder.Outdated || uncached < p.Spec.Prefill.MinPromptTokens || j.offer.Adapter != nil || !engine.CanSplit(j.req) {
		return nil, nil
	}
	if j.Seat == nil { // also when none serves, which wakes them
		g.config.Queues.of(j.target).prefills.Arrive(j.size.PromptLow, 0, 1, time.Now())
	}
	return j.target.Prefills[p.Name], nil
}

// prefill makes the first call of a split request, if the job is to be one, and leaves its handoff in the job.
// With a failure, it returns the stream that failed. A replica that turns the work down leaves it to the decoder.
func (g *Gateway) prefill(ctx context.Context, j *job, decoder pool.Replica, uncached int64) (*engine.Stream, *infer.Error) {
	if j.handoff != nil { // its first decoder turned it down
		if decoder.Outdated || j.target.PoolOf(decoder.ID) != j.handoffIn {
			j.handoff = nil
		}
		return nil, nil
	}
	candidates, failure := g.prefillers(j, decoder, uncached)
	if len(candidates) == 0 {
		return nil, failure
	}
	call := j.call(decoder)
	call.PrefillOnly = true
	choices := make([]route.Replica, len(candidates))
	for i, candidate := range candidates {
		choices[i] = route.Replica{ID: candidate.ID, Limit: engine.MaxSequences(*call.Engine)}
	}
	chosen, use := g.config.Router.Acquire(j.work(), choices)
	result, began := route.Abandoned, time.Now()
	defer func() { use.End(result) }()

	var stream *engine.Stream
	retry := engine.SameReplica
	for tries := 0; retry == engine.SameReplica && tries < 2; tries++ {
		stream = g.engines.NewStream(ctx, call, g.config.Deadlines)
		j.handoff, retry, failure = stream.Prefill(candidates[chosen].Address, tries > 0)
		stream.Close()
	}
	if j.handoffIn = j.target.PoolOf(decoder.ID); failure == nil {
		result = route.Served
	} else if ctx.Err() == nil {
		result = resultOf(billing.Failed, failure, retry)
	}

	switch probing := j.Pin.Prefill != ""; {
	case j.handoff != nil && !probing:
		g.config.Queues.of(j.target).prefills.End(j.size.PromptLow, j.handoff.Computed(), 0, 1, time.Since(began))
	case j.handoff == nil && failure == nil && probing:
		return stream, infer.Errorf(infer.EngineError, "", "The prefill replica offers no transfer; start it with --kv-transfer-config.").Because(errors.New("no transfer"))
	case failure != nil && (retry == engine.Nowhere || probing):
		return stream, failure
	}
	return nil, nil
}
