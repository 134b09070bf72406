package gateway

import (
	"context"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/engine"
)

// withinHold returns the deltas of a frame if the hold pays for them. If it can't be made to, the frame is dropped,
// and the deltas that come back end every choice: output beyond the hold is neither delivered nor billed.
func (j *job) withinHold(ctx context.Context, stream *engine.Stream, deltas []infer.Delta) []infer.Delta {
	generated := stream.Generated()
	if lack := j.hold.Cover(ctx, generated); lack != "" {
		j.cutOff = true
		return j.endChoices(cutoffFor(lack))
	}

	j.covered = generated
	for i := range deltas {
		delta := &deltas[i]
		j.finished[delta.Index] = delta.Finish != ""
		if delta.Finish == infer.FinishLength && j.loweredBy != "" {
			delta.Cutoff = cutoffFor(j.loweredBy)
		}
	}
	return deltas
}

func (j *job) endChoices(why *infer.Cutoff) (deltas []infer.Delta) {
	for index, finished := range j.finished {
		if !finished {
			deltas = append(deltas, infer.Delta{Index: index, Finish: infer.FinishLength, Cutoff: why})
		}
	}
	return deltas
}

// cutoffFor uses the code with which a new request would be refused.
func cutoffFor(lack billing.Refusal) *infer.Cutoff {
	code, why := infer.FundsHeld, "this account's other requests hold the rest of its funds"
	switch lack {
	case billing.BalanceTooLow:
		code, why = infer.InsufficientBalance, "this account's balance ran out"
	case billing.MonthlyBudgetMet:
		code, why = infer.BudgetExceeded, "this account's monthly budget ran out"
	case billing.KeyBudgetMet:
		code, why = infer.BudgetExceeded, "this API key's budget ran out"
	case billing.GraceUsedUp:
		code, why = infer.StoreUnavailable, "billing is unavailable"
	}
	return &infer.Cutoff{Code: code, Message: "The reply was ended early, because " + why + "."}
}
