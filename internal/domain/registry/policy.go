package registry

import (
	"fmt"
	"slices"
	"strings"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/billing"
)

// Policy is the operator's control of changes. It is set where control starts, so that no single
// administrator can lift it.
type Policy struct {
	// PriceJump is the largest factor, up or down, by which a price changes without an override.
	PriceJump uint32
	// TwoPerson makes a price change or a promotion wait for a second administrator.
	TwoPerson bool
	// Licenses are those that models may have. Empty allows all.
	Licenses []string
}

// CheckLicense refuses a licence that is not allowed.
func (p Policy) CheckLicense(license string) error {
	switch {
	case len(p.Licenses) == 0, slices.ContainsFunc(p.Licenses, func(allowed string) bool { return strings.EqualFold(allowed, license) }):
		return nil
	case license == "":
		return fmt.Errorf("spec.license: the source states none; set one of the allowed licences (%s)", strings.Join(p.Licenses, ", "))
	}
	return fmt.Errorf("spec.license: %.100q is not one of control's --allowed-licenses (%s)", license, strings.Join(p.Licenses, ", "))
}

// CheckJump refuses a change that looks like a slip of the unit or of the decimal point.
func (p Policy) CheckJump(from, to Prices) error {
	for _, tier := range []string{v1alpha1.TierShared, v1alpha1.TierReserved, v1alpha1.TierDedicated, BatchTier} {
		old, next := from[tier], to[tier]
		if tier == BatchTier {
			old, next = from.inBatch(v1alpha1.TierShared), to.inBatch(v1alpha1.TierShared)
		}
		for _, part := range []struct {
			name      string
			old, next billing.Amount
		}{{"input", old.Input, next.Input}, {"cachedInput", old.CachedInput, next.CachedInput}, {"output", old.Output, next.Output}} {
			low, high := min(part.old, part.next), max(part.old, part.next)
			if high > 0 && (high-1)/billing.Amount(p.PriceJump) >= low { // high > low × factor, which could overflow
				return fmt.Errorf("spec.price.%s: from %s to %s for a million tokens in the %s tier is more than a factor of %d; "+
					"if you mean it, add --allow-price-jump", part.name, part.old, part.next, tier, p.PriceJump)
			}
		}
	}
	return nil
}
