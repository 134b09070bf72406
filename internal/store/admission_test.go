package store_test

import (
	"testing"
	"time"

	"saltgate/internal/billing"
	"saltgate/internal/store"
	"saltgate/internal/store/storetest"
)

func TestFundsForFiveAdmitFiveOfOneBatch(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer := s.Payer(5 * 50)
	var quotes []billing.Quote
	for range 8 {
		quotes = append(quotes, payer.Quote(10, 20))
	}
	verdicts := newLease(t, s).send(store.Batch{Quotes: quotes}).Verdicts
	for i, quote := range quotes {
		if want := map[bool]billing.Refusal{false: billing.FundsHeld}[i < 5]; verdicts[quote.ID].Refusal != want {
			t.Errorf("quote %d: the refusal is %q, want %q", i, verdicts[quote.ID].Refusal, want)
		}
	}
	wantMoney(t, payer, money{balance: 250, held: 250, streams: 5})
}

func TestHoldShrinksToTheFundsButNeverForANeighbour(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer, l := s.Payer(100), newLease(t, s)
	l.admit(payer.Quote(69, 1000), billing.BalanceTooLow) // 16 tokens would cost 101
	first := payer.Quote(68, 1000)
	if verdict := l.admit(first, ""); verdict.Amount != 100 {
		t.Errorf("%d is held, want all 100", verdict.Amount)
	}
	l.admit(payer.Quote(1, 1), billing.FundsHeld)
	l.settle(storetest.End(first, billing.Completed, 68, 6))
	l.admit(payer.Quote(10, 5), "") // fewer than 16 tokens are enough if no more were asked for
	wantMoney(t, payer, money{balance: 20, held: 20, streams: 1})
}

func TestFreeModelNeedsNoBalance(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	quote := s.Payer(0).Quote(10, 10)
	quote.Price, quote.Amount, quote.Least = billing.Price{}, 0, 0
	newLease(t, s).admit(quote, "")
}

func TestCapsAreCheckedInOrderAndARefusalUsesNothingUp(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer := s.Payer(1000, func(p *storetest.Payer) { p.Tenant.RPM, p.Tenant.MaxStreams, p.Tenant.TPM = 2, 1, 1_000_000 })
	l := newLease(t, s)
	for range 3 {
		l.admit(payer.Quote(2000, 16), billing.BalanceTooLow)
	}
	first := payer.Quote(10, 20)
	if got := l.admit(first, "").Rates; got != (billing.Rates{RPM: 2, TPM: 1_000_000, RequestsLeft: 1, TokensLeft: 1_000_000 - 30}) {
		t.Errorf("the rates are %+v", got)
	}
	l.admit(payer.Quote(2000, 16), billing.StreamsExceeded)
	l.settle(storetest.End(first, billing.Completed, 10, 1))
	l.admit(payer.Quote(10, 20), "")
	if wait := l.admit(payer.Quote(2000, 16), billing.RPMExceeded).WaitSeconds; wait <= 0 || wait > 30 {
		t.Errorf("the wait is %v s, and one request refills in 30", wait)
	}

	s.Check(s.Exec(`update accounts set refilled_at = refilled_at - interval '30 seconds'`))
	l.admit(payer.Quote(10, 20), billing.StreamsExceeded)
}

func TestSettlementGivesUnusedTokensBack(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer, l := s.Payer(1000, func(p *storetest.Payer) { p.Tenant.TPM = 100 }), newLease(t, s)
	first := payer.Quote(10, 90)
	l.admit(first, "")
	l.admit(payer.Quote(10, 70), billing.TPMExceeded)
	l.settle(storetest.End(first, billing.Completed, 10, 10))
	l.admit(payer.Quote(10, 70), "")
}

func TestRejectedRequestGetsItsQuotaBack(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer, l := s.Payer(1000, func(p *storetest.Payer) { p.Tenant.RPM, p.Tenant.TPM = 1, 30 }), newLease(t, s)
	for range 3 {
		quote := payer.Quote(10, 20)
		l.admit(quote, "")
		l.settle(storetest.End(quote, billing.Rejected, 10, 0))
	}
	wantMoney(t, payer, money{balance: 1000})
}

func TestBudgetsCountTheirOwnPeriod(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	l := newLease(t, s)
	day := func(text string) time.Time {
		at, err := time.Parse(time.DateTime, text)
		s.Check(err)
		return at
	}
	spentAt := day("2026-06-10 12:00:00") // a Wednesday
	keyBudget := func(reset string) func(*storetest.Payer) {
		return func(p *storetest.Payer) { p.Key.Budget, p.Key.BudgetReset = 100, reset }
	}
	for _, c := range []struct {
		budget      func(*storetest.Payer)
		refusal     billing.Refusal
		last, fresh string
	}{
		{keyBudget("daily"), billing.KeyBudgetMet, "2026-06-10 23:59:59", "2026-06-11 00:00:00"},
		{keyBudget("weekly"), billing.KeyBudgetMet, "2026-06-14 23:59:59", "2026-06-15 00:00:00"},
		{keyBudget("monthly"), billing.KeyBudgetMet, "2026-06-30 23:59:59", "2026-07-01 00:00:00"},
		{keyBudget("never"), billing.KeyBudgetMet, "2036-01-01 00:00:00", ""},
		{func(p *storetest.Payer) { p.Tenant.MonthlyBudget = 100 }, billing.MonthlyBudgetMet, "2026-06-30 23:59:59", "2026-07-01 00:00:00"},
		{func(p *storetest.Payer) { p.Tenant.MonthlyBudget, p.Tenant.Postpaid = 100, true }, billing.MonthlyBudgetMet, "2026-06-30 23:59:59", "2026-07-01 00:00:00"},
	} {
		payer := s.Payer(10_000, c.budget)
		first := payer.QuoteAt(spentAt, 60, 1000)
		if held := l.admit(first, "").Amount; held != 100 {
			t.Errorf("%d is held, want the budget of 100", held)
		}
		l.admit(payer.QuoteAt(spentAt, 1, 1), billing.FundsHeld)
		l.settle(storetest.End(first, billing.Completed, 60, 15))
		l.admit(payer.QuoteAt(day(c.last), 10, 1), c.refusal)
		if c.fresh != "" {
			l.admit(payer.QuoteAt(day(c.fresh), 60, 20), "")
		}
	}
}

func TestStoreRefusesWhatASnapshotHasNotSeenYet(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	l := newLease(t, s)
	revoked, suspended := s.Payer(100), s.Payer(100, func(p *storetest.Payer) { p.Tenant.Suspended = true })
	expired := s.Payer(100, func(p *storetest.Payer) { p.Key.ExpiresAt = new(time.Now().Add(-time.Second)) })
	payer := s.Payer(100)
	outdated, current := payer.Quote(1, 1), payer.Quote(1, 1)
	outdated.ConfigVersion = l.send(store.Batch{}).ConfigVersion
	_, err := s.RevokeKey(t.Context(), "test", revoked.Key.ID)
	s.Check(err)
	current.ConfigVersion = l.send(store.Batch{}).ConfigVersion

	l.admit(revoked.Quote(1, 1), billing.KeyInvalid)
	l.admit(expired.Quote(1, 1), billing.KeyInvalid)
	l.admit(suspended.Quote(1, 1), billing.Suspended)
	l.admit(outdated, billing.Stale)
	l.admit(current, "")
}
