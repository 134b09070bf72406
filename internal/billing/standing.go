package billing

import (
	"math"
	"time"
)

// Standing is what a gateway last knew of a tenant's account. While the store is down, the gateway
// judges quotes against it by the rule that the store's SQL function admit applies.
type Standing struct {
	TenantID  string            `json:"tenant_id"`
	Balance   Amount            `json:"balance"`
	Arrears   Amount            `json:"arrears"`
	MonthLeft *Amount           `json:"month_left"` // nil without a monthly budget
	KeysLeft  map[string]Amount `json:"keys_left"`  // only the keys that have a budget

	RPM          int64     `json:"rpm"`
	TPM          int64     `json:"tpm"`
	MaxStreams   int64     `json:"max_streams"`
	RequestsUsed float64   `json:"requests_used"`
	TokensUsed   float64   `json:"tokens_used"`
	RefilledAt   time.Time `json:"-"`
}

// Exposure is what a tenant has running on one gateway, and how much more it may spend unseen.
type Exposure struct {
	Streams       int64
	Held, KeyHeld Amount
	// GraceLeft is the grace budget less what has been charged to it; GraceHeld is held against it.
	GraceLeft, GraceHeld Amount
}

// Admit judges a quote, and takes a granted one's place in the rate limits.
func (s *Standing) Admit(quote Quote, running Exposure, now time.Time) Verdict {
	minutes := max(0, now.Sub(s.RefilledAt).Minutes())
	s.RequestsUsed = max(0, min(s.RequestsUsed, float64(s.RPM))-minutes*float64(s.RPM))
	s.TokensUsed = max(0, min(s.TokensUsed, float64(s.TPM))-minutes*float64(s.TPM))
	s.RefilledAt = now

	balance, month, key := s.Balance, MaxAmount, MaxAmount
	if quote.Postpaid {
		balance = MaxAmount
	}
	if s.MonthLeft != nil {
		month = *s.MonthLeft
	}
	if left, capped := s.KeysLeft[quote.KeyID]; capped {
		key = left
	}
	v := Verdict{Amount: min(quote.Amount, balance, month, key, running.GraceLeft)}
	requestsOver := s.RequestsUsed + 1 - float64(s.RPM)
	tokensOver := s.TokensUsed + float64(min(quote.Tokens, s.TPM)-s.TPM)

	switch {
	case quote.Loose:
		v.Refusal = Uncounted
	case s.RPM > 0 && requestsOver > 0:
		v.Refusal, v.WaitSeconds = RPMExceeded, requestsOver*60/float64(s.RPM)
	case s.MaxStreams > 0 && running.Streams >= s.MaxStreams:
		v.Refusal = StreamsExceeded
	case s.TPM > 0 && tokensOver > 0:
		v.Refusal, v.WaitSeconds = TPMExceeded, tokensOver*60/float64(s.TPM)
	case s.Arrears > 0:
		v.Refusal = InArrears
	case balance < quote.Least:
		v.Refusal = BalanceTooLow
	case month < quote.Least:
		v.Refusal = MonthlyBudgetMet
	case key < quote.Least:
		v.Refusal = KeyBudgetMet
	case v.Amount > 0 && v.Amount > min(balance-running.Held, month-running.Held, key-running.KeyHeld):
		v.Refusal = FundsHeld
	case running.GraceLeft < quote.Least || v.Amount > running.GraceLeft-running.GraceHeld:
		v.Refusal = GraceUsedUp
	default:
		s.RequestsUsed++
		s.TokensUsed += float64(quote.Tokens)
	}
	left := func(limit int64, used float64) int64 { return max(0, int64(math.Floor(float64(limit)-used))) }
	v.Rates = Rates{RPM: s.RPM, TPM: s.TPM, RequestsLeft: left(s.RPM, s.RequestsUsed), TokensLeft: left(s.TPM, s.TokensUsed)}
	return v
}

// Release gives back what a request took from the rate limits and did not use.
func (s *Standing) Release(hold Hold, usage Usage) {
	s.TokensUsed = max(0, s.TokensUsed-float64(hold.Tokens-usage.PromptTokens-usage.CompletionTokens))
	if usage.Outcome == Rejected {
		s.RequestsUsed = max(0, s.RequestsUsed-1)
	}
}

// Charge takes a request's cost from the balance and the budgets.
func (s *Standing) Charge(usage Usage) {
	if !usage.Postpaid {
		paid := min(s.Balance, usage.Cost)
		s.Balance, s.Arrears = s.Balance-paid, s.Arrears+usage.Cost-paid
	}
	if s.MonthLeft != nil {
		s.MonthLeft = new(max(0, *s.MonthLeft-usage.Cost))
	}
	if left, capped := s.KeysLeft[usage.KeyID]; capped {
		s.KeysLeft[usage.KeyID] = max(0, left-usage.Cost)
	}
}
