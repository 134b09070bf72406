package registry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/billing"
)

// Prices has a price for each tier.
type Prices map[string]billing.Price

// BatchTier is the tier in which a batch's lines are billed. No pool and no tenant is in it.
const BatchTier = "batch"

// inBatch is the price of a line for a tenant who is otherwise served in a tier.
func (p Prices) inBatch(tier string) billing.Price {
	if own, set := p[BatchTier]; set {
		return own
	}
	half := func(a billing.Amount) billing.Amount { return a - a/2 }
	return billing.Price{Input: half(p[tier].Input), CachedInput: half(p[tier].CachedInput), Output: half(p[tier].Output)}
}

// PerMillion is a price as APIs show it.
type PerMillion struct {
	Input       billing.Amount `json:"input"`
	CachedInput billing.Amount `json:"cached_input"`
	Output      billing.Amount `json:"output"`
}

// PriceRow is prices with the time from which they hold.
type PriceRow struct {
	From   time.Time `json:"from"` // zero for at once
	Prices Prices    `json:"prices"`
}

// Equal reports whether two rows mean the same from now on.
func (r PriceRow) Equal(other PriceRow, now time.Time) bool {
	return maps.Equal(r.Prices, other.Prices) && (r.From.Equal(other.From) || !r.From.After(now) && !other.From.After(now))
}

// Schedule is rows in the order in which they were written. The last that has begun holds, so a row
// also cancels any earlier one that was to begin after it.
type Schedule []PriceRow

// At returns the prices that hold at a time, or nil if none do.
func (s Schedule) At(now time.Time) Prices {
	for _, row := range slices.Backward(s) {
		if !row.From.After(now) {
			return row.Prices
		}
	}
	return nil
}

// NewPriceRow reads a document's prices. A nil price gives a row without any.
func NewPriceRow(price *v1alpha1.Price, tiers v1alpha1.TierPrices, from v1alpha1.Time) (row PriceRow, err error) {
	if row.From, err = from.Parse(); err != nil || price == nil {
		return row, err
	}
	row.From, row.Prices = row.From.Truncate(time.Microsecond), Prices{} // as the store keeps it
	for tier, own := range map[string]*v1alpha1.Price{
		v1alpha1.TierShared: price, v1alpha1.TierReserved: tiers.Reserved, v1alpha1.TierDedicated: tiers.Dedicated,
	} {
		if row.Prices[tier], err = parsePrice(*cmp.Or(own, price)); err != nil {
			return row, err
		}
	}
	if tiers.Batch != nil {
		row.Prices[BatchTier], err = parsePrice(*tiers.Batch)
	}
	return row, err
}

func parsePrice(price v1alpha1.Price) (parsed billing.Price, err error) {
	for _, part := range []struct {
		name   string
		text   v1alpha1.Decimal
		amount *billing.Amount
	}{
		{"input", price.Input, &parsed.Input},
		{"cachedInput", cmp.Or(price.CachedInput, price.Input), &parsed.CachedInput},
		{"output", price.Output, &parsed.Output},
	} {
		if *part.amount, err = billing.ParseAmount(string(part.text)); err != nil {
			return billing.Price{}, fmt.Errorf("spec.price.%s: %w", part.name, err)
		}
	}
	return parsed, nil
}
