package gateway

import (
	"slices"

	"saltgate/api/v1alpha1"
	"saltgate/internal/billing"
	"saltgate/internal/catalog"
	"saltgate/internal/infer"
	"saltgate/internal/registry"
)

// defaultCompletionTokens is OpenAI's limit for a completion that sets none.
const defaultCompletionTokens = 16

// plan resolves, checks and measures a request against one snapshot. It has no effects.
func (g *Gateway) plan(snapshot *catalog.Snapshot, ticket Ticket, req *infer.Request) (*job, *infer.Error) {
	j := &job{Ticket: ticket, req: req}
	var refusal *infer.Error
	if j.Caller, refusal = snapshot.Caller(ticket.key, ticket.scope, ticket.Arrived); refusal != nil {
		return nil, refusal
	}
	var offer registry.Offer
	if j.Caller.Tenant.IsSystem() {
		j.target, refusal = snapshot.Pinned(req.Model, j.Replica)
	} else {
		offer, j.target, refusal = snapshot.Resolve(j.Caller, req.Model)
		j.Rank = ""
	}
	if refusal != nil {
		return nil, refusal
	}
	j.req = j.target.Model.Fit(req)
	secret, refusal := g.secretOf(snapshot)
	if refusal != nil {
		return nil, refusal
	}
	j.salt = secret.Salt(j.Caller.Group)
	for _, step := range []func() *infer.Error{j.check, j.target.Unavailable, j.count, j.limit} {
		if refusal := step(); refusal != nil {
			return nil, refusal
		}
	}
	owner, model := j.Caller.Tenant, j.target.Model
	j.terms = billing.Terms{
		ID: j.ID, TenantID: owner.ID, KeyID: j.Caller.Key.ID, Tier: offer.Tier, Postpaid: owner.Postpaid,
		Model: model.Name, Revision: model.Revision.Number, Price: model.Prices[offer.Tier], // a probe has no tier, and is free
	}
	return j, nil
}

// check refuses what this model or this tenant can't have.
func (j *job) check() *infer.Error {
	req, model := j.req, j.target.Model
	if most := j.Caller.Tenant.MaxN; most > 0 && int64(req.Choices()) > most {
		return infer.Errorf(infer.InvalidValue, "n", "'n' asks for %d choices in all, and this account's cap (max n) is %d.", req.Choices(), most)
	}
	if len(req.Tools) > 0 && !model.Can(v1alpha1.CapabilityTools) {
		return infer.Errorf(infer.Unsupported, "tools", "The model %q does not support 'tools'.", model.Name)
	}

	// An id beyond the vocabulary can crash an engine.
	vocabulary := model.Revision.VocabSize
	unknown := func(token int32) bool { return int(token) >= vocabulary }
	if slices.ContainsFunc(req.LogitBias, func(bias infer.TokenBias) bool { return unknown(bias.Token) }) {
		return infer.Errorf(infer.InvalidValue, "logit_bias", "'logit_bias' has a token id outside the model's vocabulary of %d.", vocabulary)
	}
	if slices.ContainsFunc(req.Prompts, func(prompt infer.Prompt) bool { return slices.ContainsFunc(prompt.Tokens, unknown) }) {
		return infer.Errorf(infer.InvalidValue, "prompt", "'prompt' has a token id outside the model's vocabulary of %d.", vocabulary)
	}
	return nil
}

func (j *job) promptField() string {
	if j.req.Kind == infer.Completion {
		return "prompt"
	}
	return "messages"
}

// count measures the prompts, each of which must leave room for a token of output.
func (j *job) count() *infer.Error {
	whose := "the model's context"
	j.context = j.target.ContextLength
	if most := j.Caller.Tenant.MaxContext; most > 0 && most < j.context {
		j.context, whose = most, "this account's cap (max context)"
	}
	counts, refusal := countPrompts(j.target, j.req, j.context)
	if refusal != nil {
		return refusal
	}
	for _, count := range counts {
		if count.Low >= j.context {
			// Agents recognise the first words, and shorten their history.
			return infer.Errorf(infer.ContextLengthExceeded, j.promptField(),
				"This model's maximum context length is %d tokens, set by %s, and '%s' has at least %d.", j.context, whose, j.promptField(), count.Low)
		}
		if count.High == 0 {
			return infer.Errorf(infer.InvalidValue, j.promptField(), "'%s' has no tokens.", j.promptField())
		}
		j.prompts = append(j.prompts, count.Low)
		j.size.PromptLow += count.Low
		j.size.PromptHigh += min(count.High, j.context)
	}
	return nil
}

// limit finds the one output limit that both the hold and the engine get. Funds may lower it further.
func (j *job) limit() *infer.Error {
	j.size.Choices = int64(j.req.Choices())
	j.size.Limit = min(j.target.Model.MaxOutputTokens(), j.context-slices.Max(j.prompts))
	if j.req.MaxTokens > 0 {
		j.size.Limit = min(j.size.Limit, j.req.MaxTokens)
	} else if j.req.Kind == infer.Completion {
		j.size.Limit = min(j.size.Limit, defaultCompletionTokens)
	}
	if tpm := j.Caller.Tenant.TPM; tpm > 0 {
		if j.size.Limit = min(j.size.Limit, (tpm-j.size.PromptLow)/j.size.Choices); j.size.Limit < 1 {
			// Not a 429: waiting would never help.
			return infer.Errorf(infer.ContextLengthExceeded, j.promptField(),
				"'%s' has %d tokens, which leaves no room within this account's cap (TPM) of %d tokens a minute.", j.promptField(), j.size.PromptLow, tpm)
		}
	}
	return nil
}
