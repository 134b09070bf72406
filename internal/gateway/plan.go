package gateway

import (
	"cmp"
	"slices"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/registry"
	"saltgate/internal/protocol/engine"
)

// defaultCompletionTokens is OpenAI's limit for a completion that sets none.
const defaultCompletionTokens = 16

// plan resolves, checks and measures a request against one snapshot. It has no effects.
func (g *Gateway) plan(snapshot *catalog.Snapshot, ticket Ticket, req *infer.Request, mayBeLoose bool) (*job, *infer.Error) {
	j := &job{Ticket: ticket, req: req}
	var refusal *infer.Error
	if j.Caller, refusal = snapshot.Caller(ticket.key, ticket.scope, ticket.Arrived); refusal != nil {
		return nil, refusal
	}
	if refusal := j.resolve(snapshot); refusal != nil {
		return nil, refusal
	}
	if refusal := cmp.Or(j.offer.Model.Check(req), j.offer.Meets(req.Demands)); refusal != nil {
		return nil, refusal
	}
	j.req = j.offer.Model.Fit(req)
	secret, refusal := g.secretOf(snapshot)
	if refusal != nil {
		return nil, refusal
	}
	j.salt = secret.Salt(j.Caller.Group)
	// One that is to wait has time to be counted, and its turn depends on its true length, as does a split.
	j.mayBeLoose = mayBeLoose && j.Seat == nil && len(j.target.Prefills) == 0 && !j.Caller.Tenant.IsSystem() && !g.config.Queues.of(j.target).Full()
	for _, step := range []func() *infer.Error{j.checkFanOut, j.availableSoon, j.checkFunds, j.count, j.limit} {
		if refusal := step(); refusal != nil {
			return nil, refusal
		}
	}
	owner, offer := j.Caller.Tenant, j.offer
	j.terms = billing.Terms{
		ID: j.ID, TenantID: owner.ID, KeyID: j.Caller.Key.ID, Tier: offer.Tier, Postpaid: owner.Postpaid,
		Model: offer.Model.Name, Revision: j.target.ID.Revision, Price: offer.Price(), // a probe has no tier, and is free
	}
	if j.Seat != nil {
		j.terms.Tier, j.terms.Price = registry.BatchTier, offer.BatchPrice()
	}
	return j, nil
}

func (j *job) leastOutput() int64 {
	if j.req.Kind.Generates() {
		return 1
	}
	return 0
}

// count measures the prompts, each of which must leave room for a token of output if there is to be any.
func (j *job) count() *infer.Error {
	whose := "the model's context"
	j.context = j.target.ContextLength
	if most := j.Caller.Tenant.MaxContext; most > 0 && most < j.context {
		j.context, whose = most, "this account's cap (max context)"
	}
	if j.bound() {
		return nil
	}
	counts, refusal := countPrompts(j.target, j.req, j.context)
	if refusal != nil {
		return refusal
	}
	for _, count := range counts {
		if count.Low+j.leastOutput() > j.context {
			// Agents recognise the first words, and shorten their history.
			return infer.Errorf(infer.ContextLengthExceeded, j.req.PromptField(),
				"This model's maximum context length is %d tokens, set by %s, and '%s' has at least %d.", j.context, whose, j.req.PromptField(), count.Low)
		}
		if count.High == 0 {
			return infer.Errorf(infer.InvalidValue, j.req.PromptField(), "'%s' has no tokens.", j.req.PromptField())
		}
		j.prompts = append(j.prompts, count.Low)
		j.size.PromptLow += count.Low
		j.size.PromptHigh += min(count.High+engine.MarkTokens(j.req), j.context)
	}
	return nil
}

// limit finds the output limit that the engine gets, and up to which the hold grows. Funds may lower it further.
func (j *job) limit() *infer.Error {
	j.size.Choices = int64(j.req.Choices())
	j.size.Limit = min(j.target.Model.MaxOutputTokens(), j.context-slices.Max(j.prompts))
	if !j.req.Kind.Generates() {
		j.size.Limit = 0
	} else if j.req.MaxTokens > 0 {
		j.size.Limit = min(j.size.Limit, j.req.MaxTokens)
	} else if j.req.Kind == infer.Completion {
		j.size.Limit = min(j.size.Limit, defaultCompletionTokens)
	}
	// A rate limit never shortens an answer. But a request that can't start within it gets a 400, as waiting won't help.
	tpm := j.Caller.Tenant.TPM
	if tpm > 0 && j.size.PromptLow+j.size.Choices*j.leastOutput() > tpm {
		return infer.Errorf(infer.ContextLengthExceeded, j.req.PromptField(),
			"'%s' has %d tokens, which leaves no room within this account's cap (TPM) of %d tokens a minute.",
			j.req.PromptField(), j.size.PromptLow, tpm)
	}
	return nil
}
