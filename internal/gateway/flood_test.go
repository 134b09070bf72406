package gateway

import (
	"testing"
	"time"

	"saltgate/internal/domain/infer"
)

func TestFloodIsRefusedFromMemoryUntilSomethingMayHaveChanged(t *testing.T) {
	now, refusal := time.Now(), &infer.Error{Code: infer.RPMExceeded, RetryAfter: time.Minute}
	flooded := func(refusals int, refusal *infer.Error) *floodGate {
		gate := new(floodGate)
		for range refusals {
			gate.judged("acme", 7, now, refusal)
		}
		return gate
	}
	if got := flooded(floodAfter, refusal).check("acme", 7, now.Add(floodMemory-1)); got != refusal {
		t.Errorf("a flood got %v", got)
	}

	settled, admitted := flooded(floodAfter, refusal), flooded(floodAfter, refusal)
	settled.settled("acme")
	admitted.judged("acme", 7, now, nil)
	brief := &infer.Error{Code: infer.TPMExceeded, RetryAfter: time.Millisecond}
	for name, got := range map[string]*infer.Error{
		"too few refusals":     flooded(floodAfter-1, refusal).check("acme", 7, now),
		"another tenant":       flooded(floodAfter, refusal).check("other", 7, now),
		"a new configuration":  flooded(floodAfter, refusal).check("acme", 8, now),
		"a moment later":       flooded(floodAfter, refusal).check("acme", 7, now.Add(floodMemory)),
		"a refilled bucket":    flooded(floodAfter, brief).check("acme", 7, now.Add(brief.RetryAfter)),
		"a refusal over money": flooded(floodAfter, &infer.Error{Code: infer.FundsHeld, RetryAfter: time.Second}).check("acme", 7, now),
		"a settlement":         settled.check("acme", 7, now),
		"an admission":         admitted.check("acme", 7, now),
	} {
		if got != nil {
			t.Errorf("%s: refused from memory with %v", name, got)
		}
	}
}
