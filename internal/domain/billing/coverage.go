package billing

// sliceTokens is how much output, for each choice, a hold reserves at a time. Most clients send no limit or a huge
// one, and holding all of that would let one request lock its tenant's others out.
const sliceTokens = 1024

// Coverage is how much of a request's output its hold pays for. Counts are of all its choices together.
type Coverage struct {
	price   Price
	prompt  int64 // the length at which the prompt is held
	slice   int64
	most    int64 // the output limit
	wanted  int64 // what the hold has been asked to cover
	covered int64
}

// NewCoverage describes a hold that has just been granted.
func NewCoverage(price Price, granted Size) Coverage {
	slice := granted.output(sliceTokens)
	most := granted.output(granted.Limit)
	if price.Output == 0 {
		slice = most
	}
	return Coverage{price: price, prompt: granted.PromptHigh, slice: slice, most: most, wanted: slice, covered: slice}
}

// Covers reports whether so much output may be delivered. A hold that has reached the limit covers any:
// stopping there is the engine's job.
func (c *Coverage) Covers(output int64) bool { return output <= c.covered || c.covered == c.most }

// Extend wants a new slice once half of the last is used, and reports whether it now wants more.
// The other half keeps the reply flowing while the store answers.
func (c *Coverage) Extend(output int64) bool {
	if c.wanted == c.most || c.wanted-output > c.slice/2 {
		return false
	}
	c.wanted = min(c.most, output+c.slice)
	return true
}

// Tighten replaces a bound on the prompt's length with its count.
func (c *Coverage) Tighten(prompt int64) { c.prompt = min(c.prompt, prompt) }

// Wanted is the amount that the hold should have.
func (c *Coverage) Wanted() Amount { return c.price.Cost(c.prompt, 0, c.wanted) }

// Held notes the amount that the hold has.
func (c *Coverage) Held(amount Amount) {
	c.covered = max(c.covered, c.price.Affordable(amount, c.prompt, 1, c.wanted))
}
