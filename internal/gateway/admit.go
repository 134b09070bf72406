package gateway

import (
	"context"
	"time"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway/meter"
)

// These never reach a client. They ask for another try: from a newer snapshot, or with the prompt counted.
var stale, uncounted = &infer.Error{Code: infer.StoreUnavailable}, &infer.Error{Code: infer.StoreUnavailable}

// admit plans a request and takes its hold. The snapshot may be a moment behind the store, so a
// plan or a refusal that was made from an outdated one is made again.
func (g *Gateway) admit(ctx context.Context, ticket Ticket, req *infer.Request) (*job, *infer.Error) {
	snapshot := g.catalog.Current()
	j, refusal := g.planInTurn(ctx, snapshot, ticket, req, true)
	if refusal == nil {
		if refusal = g.hold(ctx, j, snapshot.Version); refusal != stale && refusal != uncounted {
			return j, refusal
		}
	}
	if refusal != uncounted {
		before := snapshot
		if snapshot = g.catalog.Fresh(ctx); refusal != stale && snapshot == before {
			return nil, refusal
		}
	}
	if j, refusal = g.planInTurn(ctx, snapshot, ticket, req, false); refusal != nil {
		return nil, refusal
	}
	return j, g.hold(ctx, j, 0) // any version will do now, or constant changes could starve a request
}

func (g *Gateway) planInTurn(
	ctx context.Context, snapshot *catalog.Snapshot, ticket Ticket, req *infer.Request, mayBeLoose bool,
) (j *job, refusal *infer.Error) {
	refusal = ticket.Intake.measure(ctx, ticket.BodyBytes, req, func() (refusal *infer.Error) {
		j, refusal = g.plan(snapshot, ticket, req, mayBeLoose)
		return refusal
	})
	return j, refusal
}

// ask lets a neighbour's loose hold be lowered before it takes that for a lack of funds.
func (g *Gateway) ask(ctx context.Context, quote billing.Quote) (*meter.Hold, billing.Verdict, error) {
	for tries := 0; ; tries++ {
		hold, verdict, err := g.meter.Admit(quote)
		if verdict.Refusal != billing.LooselyHeld || tries == looseRetries {
			return hold, verdict, err
		}
		select {
		case <-time.After(tightenAfter):
		case <-ctx.Done():
			return nil, verdict, nil
		}
	}
}

func (g *Gateway) hold(ctx context.Context, j *job, version int64) *infer.Error {
	quote := billing.NewQuote(j.terms, j.size)
	quote.ConfigVersion = version
	quote.Loose = j.loose != nil
	hold, verdict, err := g.ask(ctx, quote)
	if err != nil {
		refusal := infer.Errorf(infer.StoreUnavailable, "", "Billing is unavailable, so no new request can start. Try again shortly.")
		refusal.RetryAfter = 2 * time.Second
		return refusal.Because(err)
	}
	switch verdict.Refusal {
	case billing.Stale:
		return stale
	case billing.Uncounted:
		return uncounted
	}
	refusal := refusalOf(j.Caller, verdict, quote)
	if j.Seat == nil {
		g.noteVerdict(j.terms.TenantID, version, refusal)
	}
	if refusal != nil {
		return refusal
	}

	j.hold, j.rates = hold, verdict.Rates
	j.size, j.loweredBy = quote.Granted(verdict), verdict.LoweredBy
	return nil
}

func refusalOf(caller tenant.Caller, verdict billing.Verdict, quote billing.Quote) *infer.Error {
	var refusal *infer.Error
	switch owner := caller.Tenant; verdict.Refusal {
	case "":
		return nil
	case billing.KeyInvalid:
		return catalog.InvalidKey()
	case billing.Suspended:
		return catalog.Suspended()
	case billing.RPMExceeded:
		refusal = infer.Errorf(infer.RPMExceeded, "", "This account has reached its cap (RPM) of %d requests a minute.", verdict.RPM)
	case billing.StreamsExceeded:
		refusal = infer.Errorf(infer.StreamsExceeded, "", "This account has reached its cap (max streams) of %d requests at once.", owner.MaxStreams)
	case billing.TPMExceeded:
		if quote.DryRun {
			refusal = infer.Errorf(infer.TPMExceeded, "", "This account has reached its cap (TPM) of %d tokens a minute.", verdict.TPM)
			break
		}
		refusal = infer.Errorf(infer.TPMExceeded, "", "This request needs %d tokens to start, and %d are left of this account's cap (TPM) of %d a minute. "+
			"Wait, or lower 'max_tokens'.", quote.Tokens, verdict.TokensLeft, verdict.TPM)
	case billing.InArrears:
		refusal = infer.Errorf(infer.InsufficientBalance, "", "This account's balance is in arrears. Add credit.")
	case billing.BalanceTooLow:
		if quote.DryRun {
			refusal = infer.Errorf(infer.InsufficientBalance, "", "This account's balance can't cover any request. Add credit.")
			break
		}
		refusal = infer.Errorf(infer.InsufficientBalance, "", "This account's balance can't cover the %s that this request needs. Add credit.", quote.Least)
	case billing.MonthlyBudgetMet:
		refusal = infer.Errorf(infer.BudgetExceeded, "", "This account has used up its monthly budget of %s.", owner.MonthlyBudget)
	case billing.KeyBudgetMet:
		refusal = infer.Errorf(infer.BudgetExceeded, "", "This API key has used up its budget of %s.", caller.Key.Budget)
	default:
		refusal = infer.Errorf(infer.FundsHeld, "", "Running requests hold the funds that this one needs. Wait for them, or lower 'max_tokens'.")
	}
	refusal.Rates, refusal.RetryAfter = verdict.Rates, time.Second
	if verdict.WaitSeconds > 0 {
		refusal.RetryAfter = time.Duration(verdict.WaitSeconds * float64(time.Second))
	}
	return refusal
}
