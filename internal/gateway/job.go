package gateway

import (
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/queue"
	"saltgate/internal/domain/registry"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway/meter"
	"saltgate/internal/gateway/route"
	"saltgate/internal/protocol/engine"
)

// job is a request with everything that was pinned for it from one snapshot.
type job struct {
	Ticket
	req     *infer.Request
	offer   registry.Offer
	target  *catalog.Target
	salt    tenant.Salt
	terms   billing.Terms
	size    billing.Size
	prompts []int64 // our count of each
	context int64   // the context length for this caller
	cold    bool    // it has to wait for an engine to start

	mayBeLoose bool
	loose      *looseCount // nil if the prompts were counted; otherwise they are estimates, on the low side

	// Set by admission.
	hold      *meter.Hold
	rates     billing.Rates
	loweredBy billing.Refusal // the funds that lowered the output limit, if any did

	place *queue.Place // nil for a probe
	shed  queue.Reason

	// Set by the relay.
	routed    route.Work     // set by the first call of work
	estimate  *cacheEstimate // of the latest attempt
	replica   string
	calls     callWatch
	handoff   *engine.Handoff // nil unless the prompt was computed apart
	handoffIn *pool.Pool
	unsent    bool
	outcome   billing.Outcome
	counts    billing.Counts
	delivered int64
	covered   int64  // the output tokens so far that the hold pays for
	finished  []bool // for each choice
	cutOff    bool   // the hold could grow no further, so the gateway has ended the reply

	admitted, dispatched, firstToken, ended time.Time
}

// checkpoints reports whether the job is billed for its progress if its gateway dies.
// A probe is free, and a batch's line has delivered nothing until it ends.
func (j *job) checkpoints() bool { return j.Seat == nil && !j.Caller.Tenant.IsSystem() }

func (j *job) head() infer.Head {
	head := infer.Head{ID: j.ID.String(), Model: j.terms.Model, Tier: j.terms.Tier, Created: j.Arrived, Rates: j.rates}
	// A request can add padding, and can't take its tenant's away.
	if head.Padding = j.Caller.Tenant.Padding; head.Padding == infer.NoPadding && j.req.Obfuscate {
		head.Padding = infer.SizePadding
	}
	if j.Seat != nil {
		head.Padding = infer.NoPadding // a line's reply crosses no network by itself
	}
	if notice := j.target.Model.Deprecation; notice != nil {
		head.Deprecated, head.Sunset = &notice.Since, notice.Sunset
	}
	if j.loweredBy != "" || j.size.Limit < j.req.MaxTokens {
		head.LoweredLimit = j.size.Limit
	}
	return head
}

func (j *job) call(replica pool.Replica) *engine.Call {
	model := j.target.Model
	call := &engine.Call{
		ID: j.ID.String(), Request: j.req, Engine: j.target.Engines[replica.ID],
		Salt: j.salt, Rank: j.Pin.Rank, Adapter: j.Pin.Adapter, Priority: j.Caller.Tenant.Priority(), MaxTokens: j.size.Limit, Reasons: model.Can(v1alpha1.CapabilityReasoning),
		MinTokens: min(j.req.MinTokens, j.size.Limit),
		Handoff:   j.handoff, PromptTokens: j.prompts, ContextLength: model.ContextLength(), MaxOutputTokens: model.MaxOutputTokens(),
	}
	call.InputsAtOnce, call.Memory = promptsAtOnce(j.req, j.target), j.Intake.memory
	if j.Seat != nil {
		call.Priority = len(tenant.Tiers)
	}
	if j.offer.Adapter != nil {
		call.Adapter = j.offer.Adapter.EngineName()
	}
	if j.Caller.Tenant.IsSystem() {
		call.ID = "probe-" + call.ID // tells probes from traffic in an engine's traces
	}
	// Our count of a chat can be a few tokens off the engine's, and some engines refuse a limit that
	// overshoots. Where the engine's own context is the limit, let it find the end itself.
	if j.req.Kind == infer.Chat && call.MinTokens == 0 && replica.ContextLength == j.context && j.size.Limit == j.context-j.size.PromptLow {
		call.MaxTokens = 0
	}
	return call
}

// settle ends the hold of a live request.
func (j *job) settle(usage billing.Usage, failure *infer.Error) {
	answered := failure != nil && j.replica != "" && !j.unsent
	if answered && (usage.Outcome == billing.Rejected || failure.Code == infer.EngineError) {
		j.hold.SettleRefused(usage)
	} else {
		j.hold.Settle(usage)
	}
}

func (j *job) usage() billing.Usage {
	counts := j.counts
	if counts.DeliveredTokens = j.delivered; j.outcome == billing.Completed {
		counts.DeliveredTokens = counts.CompletionTokens
	}
	usage := billing.Charge(j.terms, j.outcome, counts)
	usage.Streamed, usage.DurationMS = j.req.Stream, time.Since(j.Arrived).Milliseconds()
	if !j.firstToken.IsZero() {
		usage.FirstTokenMS = j.firstToken.Sub(j.Arrived).Milliseconds() + 1 // rounded up: 0 means none
	}
	if p := j.target.PoolOf(j.replica); p != nil && j.Seat == nil {
		usage.Late = usage.FirstTokenMS > int64(p.Spec.Promised().FirstTokenMs)
	}
	return usage
}
