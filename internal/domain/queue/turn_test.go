package queue

import (
	"slices"
	"strings"
	"testing"
)

func wide(tenant string, sequences int) Request {
	r := ask(tenant, shared)
	r.Sequences = sequences
	return r
}

func running(tenant string, sequences int) Demand {
	return Demand{Claim: ask(tenant, shared).Claim, Sequences: sequences, Running: sequences}
}

func TestLoneTenantTakesAllButTheHeadroom(t *testing.T) {
	for places, most := range map[int]int{1: 1, 2: 2, 4: 4, 15: 15, 16: 15, 256: 240} {
		q := New(roomy, Share{Sequences: places})
		enter(q, ask("F", dedicated), 300)
		if q.Running() != most {
			t.Errorf("of %d places it has %d, want %d", places, q.Running(), most)
		}
		want(t, strings.Repeat("r", places-most), enter(q, ask("q", shared), places-most)...)
	}
}

func TestDedicatedPoolAndLargeReservationHaveNoHeadroom(t *testing.T) {
	limits, owner := roomy, ask("o", shared)
	limits.Dedicated, owner.Reserved = true, 32
	want(t, strings.Repeat("r", 32)+"w", enter(New(limits, Share{Sequences: 32}), ask("D", dedicated), 33)...)
	want(t, strings.Repeat("r", 32)+"w", enter(New(roomy, Share{Sequences: 32}), owner, 33)...)
}

func TestWideRequestStartsOnlyIfAllOfItFits(t *testing.T) {
	q := New(roomy, Share{Sequences: 256})
	want(t, "rw", enter(q, wide("a", 128), 2)...)
	want(t, "rwr", q.Enter(wide("b", 100)), q.Enter(wide("c", 100)), q.Enter(ask("q", shared)))
}

func TestPlacesAreSavedUpForAWideRequestWhileQuietTenantsGoBy(t *testing.T) {
	q := New(roomy, Share{Sequences: 32})
	busy := slices.Concat(enter(q, ask("b", shared), 16), enter(q, ask("c", shared), 16))
	waiting := slices.Concat(enter(q, wide("a", 8), 1), enter(q, ask("b", shared), 2))
	for _, p := range busy[:7] {
		p.Leave()
	}
	quiet := q.Enter(ask("q", shared))
	want(t, "wwwr", append(waiting, quiet)...)
	quiet.Leave()
	busy[7].Leave()
	want(t, "rww", waiting...)
}

func TestRequestForMostOfThePoolKeepsNobodyWaiting(t *testing.T) {
	q := New(roomy, Share{Sequences: 32})
	enter(q, ask("b", shared), 4)
	want(t, "wrr", q.Enter(wide("a", 30)), q.Enter(ask("b", shared)), q.Enter(ask("b", shared)))
}

func TestCeilingHoldsAcrossGateways(t *testing.T) {
	flood := Demand{Claim: ask("F", shared).Claim, Sequences: 4000}
	q := New(roomy, Divide(256, []Demand{flood}, [][]Demand{{running("F", 200)}}))
	if enter(q, ask("F", shared), 300); q.Running() != 40 {
		t.Errorf("beside 200 elsewhere, it runs %d here", q.Running())
	}
}

func TestFloodOnAnotherGatewayDoesNotShutThisOne(t *testing.T) {
	q := New(roomy, Share{Sequences: 256})
	enter(q, ask("F", shared), 240)
	quiet := enter(q, ask("q", shared), 3)
	flood := Demand{Claim: ask("F", shared).Claim, Sequences: 4000}
	q.Update(Divide(256, q.Demand(), [][]Demand{{flood}}), false)
	for _, p := range quiet {
		p.Leave()
	}
	want(t, "rrr", enter(q, ask("q", shared), 3)...)
}

func TestWideRequestUsesAnEmptyPoolWhateverItsGatewaysShare(t *testing.T) {
	want(t, "r", New(roomy, Divide(256, nil, [][]Demand{nil, nil, nil})).Enter(wide("a", 200)))
}

func TestTenantHasOnlyItsAllowanceOfPromptsInTheEngines(t *testing.T) {
	q := New(roomy, Share{Sequences: 256, PromptTokens: 15})
	long := ask("F", shared)
	long.PrefillTokens = 10
	flood := enter(q, long, 5)
	want(t, "rrwwwr", append(flood, q.Enter(ask("q", shared)))...)
	flood[0].Prefilled()
	flood[0].Leave()
	want(t, "rww", flood[2:]...)
	flood[1].Leave()
	want(t, "rrw", flood[2:]...)
}

func TestQueueWithoutBytesShedsTheTenantThatHasMostOfThem(t *testing.T) {
	q, large := New(Limits{Depth: 100, Bytes: 1000}, Share{}), ask("L", shared)
	large.Bytes = 700
	hog := q.Enter(large)
	want(t, "wwwwx", append(enter(q, ask("q", shared), 4), hog)...)
}

func TestWatermarkSparesAQuietTenantWhileAnotherGatewayCarriesTheFlood(t *testing.T) {
	q := New(roomy, Share{})
	q.Update(Divide(256, nil, [][]Demand{{running("F", 20)}}), true)
	want(t, "r", q.Enter(ask("q", shared)))
}

func TestBacklogCountsOnlySoMuchOfEachTenant(t *testing.T) {
	q := New(roomy, Share{})
	enter(q, ask("F", shared), 100)
	enter(q, ask("q", shared), 2)
	if backlog := q.Backlog(10); backlog != 12 {
		t.Errorf("the backlog is %d", backlog)
	}
}
