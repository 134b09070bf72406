package gateway

import (
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
	"saltgate/internal/gateway/route"
	"saltgate/internal/protocol/engine"
)

// work is the job as routing sees it. Its prompt is hashed once, however many replicas it is sent to.
func (j *job) work() route.Work {
	if j.routed.Request != nil {
		return j.routed
	}
	work := route.Work{
		Tenant: j.Caller.Tenant.ID, Salt: j.salt, Request: j.req, Sequences: sequencesOf(j.req, j.target),
		PromptTokens: j.size.PromptLow, Revision: j.terms.Revision,
	}
	if j.offer.Adapter != nil {
		work.Adapter = j.offer.Adapter.EngineName()
	}
	j.routed = work.Digested()
	return j.routed
}

// cacheEstimate supplies the cached tokens of an attempt that is cut short, since vLLM gives them only at the end.
type cacheEstimate struct {
	prefill         *route.Prefill
	framed, started bool
	handedOver      bool
	cached          *int64 // shared by the counts of every frame
}

// beginEstimate is called just before a job is sent to a replica. The caller must end the estimate.
func (g *Gateway) beginEstimate(j *job, replica pool.Replica) *cacheEstimate {
	// A proven replica has shown that it has a cache and reports its hits. A prompt that was handed over
	// was computed elsewhere, and comes with its count.
	estimable := replica.Isolation == isolation.Proven && j.handoff == nil && !j.Caller.Tenant.IsSystem()
	dispatch := route.Dispatch{
		Work: j.work(), Tenant: j.Caller.Tenant.ID, Replica: replica.ID,
		MostTokens: j.size.PromptHigh, Estimable: estimable,
	}
	return &cacheEstimate{prefill: g.estimator.Begin(dispatch, time.Now()), handedOver: j.handoff != nil}
}

// frame notes a frame from the engine.
func (e *cacheEstimate) frame(hasOutput bool) {
	if !e.framed {
		e.framed = true
		e.prefill.FirstFrame(time.Now())
	}
	if hasOutput && !e.started {
		e.started = true
		e.prefill.FirstToken(time.Now())
	}
}

// fill adds the estimate, if there is one, to counts that lack the engine's own.
func (e *cacheEstimate) fill(counts billing.Counts) billing.Counts {
	if counts.CachedTokens != nil {
		return counts
	}
	cached := e.prefill.Cached(counts.PromptTokens)
	if cached == 0 {
		return counts
	}
	if e.cached == nil || *e.cached != cached {
		e.cached = new(cached)
	}
	counts.CachedTokens, counts.Estimated = e.cached, true
	return counts
}

// complete learns from a request that completed, and takes the estimate out of its counts.
func (e *cacheEstimate) complete(counts billing.Counts, stream *engine.Stream) billing.Counts {
	reported := stream.Counts()
	if reported.CachedTokens != nil && !reported.Estimated && !e.handedOver {
		e.prefill.Completed(reported.PromptTokens, reported.Cached(), time.Now())
	}
	counts.CachedTokens, counts.Estimated = reported.CachedTokens, reported.Estimated
	return counts
}

func (e *cacheEstimate) end() { e.prefill.End(time.Now()) }
