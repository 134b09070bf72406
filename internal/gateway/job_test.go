package gateway

import (
	"testing"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
)

func TestTenThousandOneTokenRequestsSumExactly(t *testing.T) {
	j := &job{req: &infer.Request{}, target: &catalog.Target{}, outcome: billing.Completed}
	j.terms.Output, j.counts.CompletionTokens = 3*billing.Unit/1000, 1
	var total billing.Amount
	for range 10_000 {
		total += j.usage().Cost
	}
	if total.String() != "0.00003" {
		t.Errorf("at 0.003 per million, they cost %s", total)
	}
}
