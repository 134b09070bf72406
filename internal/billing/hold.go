package billing

// usefulOutput is the shortest answer, in tokens, that is worth starting when funds are low.
const usefulOutput = 16

// Hold is the money, the stream slot and the rate-limit tokens that a running request has reserved.
type Hold struct {
	Terms
	Progress        // the last checkpoint; at first, our own count of the prompt
	Amount   Amount `json:"amount"`
	Tokens   int64  `json:"tokens"` // taken from the TPM bucket
}

// Queued is the progress of a request that no engine has seen: if it ends there, it costs nothing.
var Queued = Progress{Estimated: true}

// Interrupted is what the request is charged if its gateway is never heard from again.
func (h Hold) Interrupted() Usage { return Charge(h.Terms, Interrupted, Counts{Progress: h.Progress}) }

// Quote asks for a hold. It is granted Amount, or all the funds there are if those reach Least.
type Quote struct {
	Hold
	Least Amount `json:"least"`
	// Loose means that Amount rests on a bound of the prompt's length, and that the hold will soon be lowered.
	Loose bool `json:"loose,omitzero"`
	// ConfigVersion is the version that the quote was made from. If there is a newer one, the
	// verdict is Stale. Zero accepts any.
	ConfigVersion int64 `json:"config_version"`
}

// Size is the work that a request may cause.
type Size struct {
	// PromptLow and PromptHigh enclose the prompt's length, and are equal when it was counted
	// exactly. The high count is held; only the low one is ever billed.
	PromptLow, PromptHigh int64
	Choices               int64
	Limit                 int64 // output tokens per choice
}

// NewQuote prices the worst case of a request.
func NewQuote(terms Terms, size Size) Quote {
	return Quote{
		Hold: Hold{
			Terms:    terms,
			Progress: Progress{PromptTokens: size.PromptLow, Estimated: true},
			Amount:   terms.Cost(size.PromptHigh, 0, size.Choices*size.Limit),
			Tokens:   size.PromptLow + size.Choices*size.Limit,
		},
		Least: terms.Cost(size.PromptHigh, 0, size.Choices*min(size.Limit, usefulOutput)),
	}
}

// Refusal is why a quote was not granted.
type Refusal string

// The refusals, in the order in which they are checked.
const (
	KeyInvalid       Refusal = "key_invalid"
	Suspended        Refusal = "suspended"
	Stale            Refusal = "stale"
	RPMExceeded      Refusal = "rpm"
	StreamsExceeded  Refusal = "streams"
	Uncounted        Refusal = "uncounted" // a loose quote came near a limit; count its prompt and ask again
	TPMExceeded      Refusal = "tpm"
	InArrears        Refusal = "arrears"
	BalanceTooLow    Refusal = "balance"
	MonthlyBudgetMet Refusal = "monthly_budget"
	KeyBudgetMet     Refusal = "key_budget"
	FundsHeld        Refusal = "funds_held"
	LooselyHeld      Refusal = "loosely_held" // FundsHeld, unless holds that are about to be lowered free enough
	GraceUsedUp      Refusal = "grace"        // only while the store is down
)

// Verdict answers a quote.
type Verdict struct {
	Refusal Refusal `json:"refusal"` // empty if granted
	Amount  Amount  `json:"amount"`  // what is now held
	// WaitSeconds is how long the rate limit that refused needs to refill.
	WaitSeconds float64 `json:"wait_seconds"`
	Rates
}

// Rates is the state of a tenant's rate limits. A zero limit means that there is none.
type Rates struct {
	RPM          int64 `json:"rpm"`
	TPM          int64 `json:"tpm"`
	RequestsLeft int64 `json:"requests_left"`
	TokensLeft   int64 `json:"tokens_left"`
}
