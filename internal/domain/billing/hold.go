package billing

// usefulOutput is the shortest answer, in tokens, that is worth starting when funds are low.
const usefulOutput = 16

// Checkpoint is what a running request is billed for if its gateway is never heard from again.
type Checkpoint struct {
	Progress
	CachedTokens int64 `json:"cached_tokens,omitzero"`
}

// Unsent is the checkpoint of a request that no engine has yet. It costs nothing.
var Unsent = Checkpoint{Progress: Progress{Estimated: true}}

// Checkpoint returns the part of the counts that is stored while the request runs.
func (c Counts) Checkpoint() Checkpoint { return Checkpoint{c.Progress, c.Cached()} }

// Hold is the money, the stream slot and the rate-limit tokens that a running request has reserved.
type Hold struct {
	Terms
	Checkpoint
	Amount Amount `json:"amount"`
	Tokens int64  `json:"tokens"` // taken from the TPM bucket
}

// Interrupted is the record of the request at its checkpoint.
func (h Hold) Interrupted() Usage {
	counts := Counts{Progress: h.Progress}
	if h.CachedTokens > 0 {
		counts.CachedTokens = &h.CachedTokens
	}
	return Charge(h.Terms, Interrupted, counts)
}

// Quote asks for a hold on a request's prompt and the first slice of its output.
// It is granted Amount, or all the funds there are if those reach Least.
type Quote struct {
	Hold
	Size  Size   `json:"-"`
	Least Amount `json:"least"`
	// Most is the cost at the output limit. Funds below it lower that limit.
	Most Amount `json:"most"`
	// Loose means that the amounts rest on a bound of the prompt's length, and that the hold will soon be lowered.
	Loose bool `json:"loose,omitzero"`
	// DryRun asks only for the verdict. Nothing is held or used up.
	DryRun bool `json:"dry_run,omitzero"`
	// ConfigVersion is the version that the quote was made from. If a later change may concern its tenant, the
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

// output is the tokens of all choices, if each has at most so many.
func (s Size) output(perChoice int64) int64 { return s.Choices * min(s.Limit, perChoice) }

// NewQuote prices a request.
func NewQuote(terms Terms, size Size) Quote {
	return Quote{
		Hold: Hold{
			Terms:      terms,
			Checkpoint: Unsent,
			Amount:     terms.Cost(size.PromptHigh, 0, size.output(sliceTokens)),
			Tokens:     size.PromptLow + size.output(sliceTokens),
		},
		Size:  size,
		Least: terms.Cost(size.PromptHigh, 0, size.output(usefulOutput)),
		Most:  terms.Cost(size.PromptHigh, 0, size.output(size.Limit)),
	}
}

// SmallestQuote is a dry run for one token at the least cost there is. Where it is refused, so is any request that
// has a price.
func SmallestQuote(terms Terms) Quote {
	return Quote{Hold: Hold{Terms: terms, Checkpoint: Unsent, Tokens: 1}, Least: 1, DryRun: true}
}

// Granted is the quote's size, with the output limit that the funds allow.
func (q Quote) Granted(verdict Verdict) Size {
	size := q.Size
	if verdict.LoweredBy != "" {
		size.Limit = q.Affordable(verdict.Funds, size.PromptHigh, size.Choices, size.Limit)
	}
	return size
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
	StoreError       Refusal = "error"        // the store raised an error on this quote
)

// IsForFunds reports whether a balance or a budget is too low, which a request that costs nothing would not mind.
func (r Refusal) IsForFunds() bool {
	return r == BalanceTooLow || r == MonthlyBudgetMet || r == KeyBudgetMet
}

// Verdict answers a quote, or a hold that asks to grow.
type Verdict struct {
	Refusal Refusal `json:"refusal"` // empty if granted
	Error   string  `json:"error"`   // with StoreError
	Amount  Amount  `json:"amount"`  // what is now held
	// LoweredBy names the limit whose Funds can't pay for the quote's Most. It is empty if all of them can.
	LoweredBy Refusal `json:"lowered_by"`
	Funds     Amount  `json:"funds"`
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
