package billing

import "strconv"

// Invoice is one tenant's UTC month.
type Invoice struct {
	Tenant string        `json:"tenant"`
	Month  string        `json:"month"`
	Lines  []InvoiceLine `json:"lines" nullable:"false"`
	Total  Amount        `json:"total" doc:"The sum of the lines."`
	Due    Amount        `json:"due" doc:"The part of the total that was postpaid. The rest came out of the balance."`

	// The balance less arrears. Closing is Opening plus Credits and WrittenOff, less the prepaid part of Total.
	Opening    Amount `json:"opening_balance"`
	Credits    Amount `json:"credits" doc:"Top-ups and corrections."`
	WrittenOff Amount `json:"written_off"`
	Closing    Amount `json:"closing_balance"`
}

// InvoiceLine is the requests that had one model, tier and price, or the month's refunds.
type InvoiceLine struct {
	Kind     string `json:"kind" enum:"usage,refund"`
	Model    string `json:"model"`
	Tier     string `json:"tier"`
	Postpaid bool   `json:"postpaid"`
	Price
	Requests int64 `json:"requests"`
	// Only tokens that were charged for. The prompt's include the cached ones.
	PromptTokens     int64  `json:"prompt_tokens"`
	CachedTokens     int64  `json:"cached_tokens"`
	CompletionTokens int64  `json:"completion_tokens"`
	Amount           Amount `json:"amount" doc:"Each request's cost is rounded up by itself. Refunds are negative."`
}

// AddUp fills in the sums.
func (i *Invoice) AddUp() {
	for _, line := range i.Lines {
		if i.Total += line.Amount; line.Postpaid {
			i.Due += line.Amount
		}
	}
	i.Closing = i.Opening + i.Credits + i.WrittenOff - (i.Total - i.Due)
}

// Rows is the lines as a table, under a row of names.
func (i *Invoice) Rows() [][]string {
	rows := [][]string{{"kind", "model", "tier", "postpaid", "price_input", "price_cached_input", "price_output",
		"requests", "prompt_tokens", "cached_tokens", "completion_tokens", "amount"}}
	count := func(n int64) string { return strconv.FormatInt(n, 10) }
	for _, l := range i.Lines {
		rows = append(rows, []string{l.Kind, l.Model, l.Tier, strconv.FormatBool(l.Postpaid), l.Input.String(), l.CachedInput.String(), l.Output.String(),
			count(l.Requests), count(l.PromptTokens), count(l.CachedTokens), count(l.CompletionTokens), l.Amount.String()})
	}
	return rows
}
