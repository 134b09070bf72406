package queue

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const dedicated, reserved, shared = 0, 1, 2

var roomy = Limits{Depth: 1 << 20, Bytes: 1 << 40, LowestPriority: shared}

func ask(tenant string, priority int) Request {
	return Request{Claim: Claim{Tenant: tenant, Priority: priority, Weight: 1}, Sequences: 1, PromptTokens: 10, Bytes: 100}
}

func enter(q *Queue, r Request, count int) (places []*Place) {
	for range count {
		places = append(places, q.Enter(r))
	}
	return places
}

// states writes each place as r (runs), w (waits) or x (shed).
func states(places ...*Place) string {
	var text strings.Builder
	for _, p := range places {
		select {
		case <-p.Decided():
			text.WriteString(map[bool]string{true: "r", false: "x"}[p.Shed() == ""])
		default:
			text.WriteString("w")
		}
	}
	return text.String()
}

func want(t *testing.T, expected string, places ...*Place) {
	t.Helper()
	if got := states(places...); got != expected {
		t.Fatalf("the places are %s, want %s", got, expected)
	}
}

// drain lets the running request end again and again, and returns whose ran in turn.
func drain(places []*Place, count int) (order string) {
	for range count {
		p := places[slices.IndexFunc(places, (*Place).runs)]
		order += p.request.Tenant
		p.Leave()
	}
	return order
}

func TestTiersGoInOrderAndTenantsOfOneTakeTurns(t *testing.T) {
	q := New(roomy, Share{Sequences: 1})
	places := slices.Concat(enter(q, ask("a", shared), 4), enter(q, ask("b", shared), 2), enter(q, ask("R", reserved), 2), enter(q, ask("D", dedicated), 1))
	if order := drain(places, 9); order != "aDRRababa" {
		t.Errorf("the order is %s", order)
	}
}

func TestIdleTenantEarnsNoCredit(t *testing.T) {
	q := New(roomy, Share{Sequences: 1})
	q.Enter(ask("b", shared)).Leave()
	places := enter(q, ask("a", shared), 60)
	drain(places, 50)
	if order := drain(append(places, enter(q, ask("b", shared), 10)...), 8); strings.Count(order, "b") > 4 {
		t.Errorf("after b's long absence the order is %s", order)
	}
}

func TestReservationIsLentWhileIdleAndComesFirstWhenWanted(t *testing.T) {
	q, owner := New(roomy, Share{Sequences: 4}), ask("o", shared)
	owner.Reserved = 2
	borrowers := enter(q, ask("D", dedicated), 8)
	want(t, "rrrrwwww", borrowers...)
	owners := enter(q, owner, 3)
	for _, p := range borrowers[:3] {
		p.Leave()
	}
	want(t, "rrw", owners...)
	want(t, "rwww", borrowers[4:]...)
}

func TestRequestThatLeavesFreesItsPlace(t *testing.T) {
	q := New(Limits{Depth: 1, Bytes: 100}, Share{Sequences: 1})
	places := enter(q, ask("a", shared), 3)
	want(t, "rwx", places...)
	for _, p := range slices.Backward(places) {
		p.Leave()
		p.Leave()
	}
	want(t, "rw", enter(q, ask("a", shared), 2)...)
}

func TestFullQueueShedsTenantsOverTheirShareAndThenTheLowestTier(t *testing.T) {
	for _, limits := range []Limits{{Depth: 4, Bytes: 1 << 20}, {Depth: 100, Bytes: 400}} {
		q := New(limits, Share{Sequences: 1})
		flood := enter(q, ask("F", reserved), 6)
		want(t, "rwwwwx", flood...)
		quiet := q.Enter(ask("q", shared))
		want(t, "rwwwxxw", append(flood, quiet)...)

		q = New(limits, Share{Sequences: 1})
		places := []*Place{q.Enter(ask("a", reserved)), q.Enter(ask("b", shared))}
		for _, tenant := range []string{"c", "d", "e", "f"} {
			places = append(places, q.Enter(ask(tenant, reserved)))
		}
		want(t, "rxwwww", places...)
	}
}

func TestImpatientRequestIsRefusedOnlyIfItWouldWait(t *testing.T) {
	q, r := New(roomy, Share{Sequences: 1}), ask("a", shared)
	r.Impatient = true
	want(t, "rx", enter(q, r, 2)...)
}

func TestWatermarkShedsTenantsOverTheirShareAndThenTheLowestTier(t *testing.T) {
	q, owner := New(roomy, Share{Sequences: 100}), ask("o", shared)
	owner.Reserved = 1
	flood := enter(q, ask("F", reserved), 10)
	q.Update(Share{Sequences: 100}, true)
	quiet := q.Enter(ask("q", shared))
	want(t, "rx", quiet, q.Enter(ask("F", reserved)))

	for _, p := range append(flood, quiet) {
		p.Leave()
	}
	want(t, "xrr", q.Enter(ask("q", shared)), q.Enter(ask("F", reserved)), q.Enter(owner))
}

// Over any span in which two tenants are both backlogged, their service for their weights differs by
// at most twice what one of them can be charged between two of the queue's choices.
func TestServiceStaysWithinTheVirtualTokenCounterBound(t *testing.T) {
	const maxPrompt, maxOutput = 200, 40
	type request struct {
		*Place
		tenant, left int
		made         int64
		started      bool
	}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		capacity, tenants := 1+random.IntN(6), 2+random.IntN(3)
		q, bound := New(roomy, Share{Sequences: capacity}), 2.0*float64(maxPrompt+outputWeight*capacity*maxOutput)
		weights, service := make([]int64, tenants), make([]float64, tenants)
		for i := range weights {
			weights[i] = 1 + random.Int64N(4)
		}
		var open []*request
		spans, widest := map[[2]int][2]float64{}, 0.0 // the least and the greatest difference of each pair's span

		observe := func() {
			backlogged := make([]bool, tenants)
			for _, r := range open {
				if r.runs() && !r.started {
					r.started, service[r.tenant] = true, service[r.tenant]+float64(r.request.PromptTokens)/float64(weights[r.tenant])
				}
				backlogged[r.tenant] = backlogged[r.tenant] || !r.runs()
			}
			for a := range tenants {
				for b := range a {
					pair, gap := [2]int{a, b}, service[a]-service[b]
					span, known := spans[pair]
					if !known {
						span = [2]float64{gap, gap}
					}
					span = [2]float64{min(span[0], gap), max(span[1], gap)}
					if spans[pair], widest = span, max(widest, span[1]-span[0]); !backlogged[a] || !backlogged[b] {
						delete(spans, pair)
					}
				}
			}
		}
		for step := range 3000 {
			// Each tenant but the first comes and goes, and sends prompts of its own size.
			if i := random.IntN(tenants); (i == 0 || step/(300*i)%3 > 0) && q.flows[fmt.Sprint(i)].size() < 8 {
				r := Request{Claim: Claim{Tenant: fmt.Sprint(i), Weight: weights[i]}, Sequences: 1, PromptTokens: 1 + random.Int64N(maxPrompt/int64(1+3*i))}
				open = append(open, &request{Place: q.Enter(r), tenant: i, left: 1 + random.IntN(maxOutput)})
				observe()
			}
			for _, r := range slices.Clone(open) {
				if !r.started {
					continue
				}
				r.made++
				r.Progress(0, r.made)
				service[r.tenant] += outputWeight / float64(weights[r.tenant])
				if r.left--; r.left == 0 {
					r.Leave()
					open = slices.DeleteFunc(open, func(other *request) bool { return other == r })
				}
				observe()
			}
			if step%50 == 0 {
				q.Demand()
			}
		}
		if widest > bound || widest == 0 {
			t.Fatalf("seed %d: service differed by %.0f, and the bound is %.0f", seed, widest, bound)
		}
	}
}

func (p *Place) runs() bool { return p.started != nil }

func (f *flow) size() int {
	if f == nil {
		return 0
	}
	return f.open
}

func TestGatewaysDivideAPoolAsOneQueueWould(t *testing.T) {
	wants := func(tenant string, priority int, weight int64, reservation, sequences int) Demand {
		return Demand{Claim: Claim{tenant, priority, weight, reservation}, Sequences: sequences}
	}
	for name, c := range map[string]struct {
		first, second []Demand
		want          [2]int
	}{
		"idle":                   {nil, nil, [2]int{8, 8}},
		"one is busy":            {[]Demand{wants("a", shared, 1, 0, 100)}, nil, [2]int{16, 1}},
		"a small demand is met":  {[]Demand{wants("a", shared, 1, 0, 100)}, []Demand{wants("b", shared, 1, 0, 3)}, [2]int{13, 3}},
		"weights count":          {[]Demand{wants("a", shared, 3, 0, 100)}, []Demand{wants("b", shared, 1, 0, 100)}, [2]int{12, 4}},
		"a higher tier is first": {[]Demand{wants("a", shared, 9, 0, 100)}, []Demand{wants("b", reserved, 1, 0, 14)}, [2]int{2, 14}},
		"a reservation is first": {[]Demand{wants("a", shared, 1, 6, 100)}, []Demand{wants("b", dedicated, 1, 0, 100)}, [2]int{6, 10}},
		"a second gateway earns a tenant nothing": {
			[]Demand{wants("a", shared, 1, 0, 50)}, []Demand{wants("a", shared, 1, 0, 50), wants("b", shared, 1, 0, 50)}, [2]int{4, 12}},
	} {
		first, second := Divide(16, c.first, [][]Demand{c.second}), Divide(16, c.second, [][]Demand{c.first})
		if got := [2]int{first.Sequences, second.Sequences}; got != c.want {
			t.Errorf("%s: the shares are %v, want %v", name, got, c.want)
		}
		if len(c.second) == 2 && math.Abs(second.part("a")-0.5)+math.Abs(second.part("b")-1) > 0 {
			t.Errorf("%s: the parts are %v", name, second.parts)
		}
	}
}
