package route

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneHotPromptIsHeldToTheBound(t *testing.T) {
	r, pool, open := New(), poolOf(8, 1000), make([]int, 8)
	for i := range 800 {
		chosen, _ := r.Acquire(chat(0, "", text(0, 4000)), pool)
		most := 1.25*float64(i)/8 + 2
		if i <= burst { // nothing tells it from a small group's prompt yet
			most = 1.5*float64(i)/8 + 4
		}
		between(t, "the chosen replica's load", open[chosen], 0, int(most))
		open[chosen]++
	}
}

func TestBusyReplicaKeepsPromptsThatItHoldsLongerThanItTakesNewOnes(t *testing.T) {
	pool, held := poolOf(8, 64), chat(0, text(0, 4000), "hi")
	home := serve(New(), held, pool)
	for others, want := range map[int][2]bool{2: {true, true}, 4: {true, false}, 5: {false, false}} {
		r := New()
		serve(r, held, pool)
		r.Report(map[string]int{pool[home].ID: others})
		got := [2]bool{serve(r, held, pool) == home, serve(r, homedAt(home, pool), pool) == home}
		equal(t, fmt.Sprintf("whether a held and a new prompt join %d sequences", others), got, want)
	}
}

func TestNoReplicaPassesItsLimitWhileAnotherHasRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	r, pool, open := New(), []Replica{{"a", 2}, {"b", 5}, {"c", 16}, {"d", 40}}, make([]int, 4)
	var ends []func()
	for range 5000 {
		if len(ends) > random.IntN(60) {
			at := random.IntN(len(ends))
			ends[at]()
			ends = slices.Delete(ends, at, at+1)
			continue
		}
		work, n := chat(random.IntN(3), text(0, 1000), "hi"), 1+random.IntN(3)
		work.Request.N, work.PromptTokens = n, random.Int64N(9000)
		chosen, use := r.Acquire(work, pool)
		for i := range pool {
			if open[chosen]+n > pool[chosen].Limit && open[i]+n <= pool[i].Limit {
				t.Fatalf("%d sequences went to replica %d of %v, with %v open", n, chosen, pool, open)
			}
		}
		open[chosen] += n
		ends = append(ends, func() { open[chosen] -= n; use.End(Served) })
	}
	for _, end := range ends {
		end()
	}
	for _, s := range r.replicas {
		equal(t, "the load at the end", s.load, load{})
	}
}

func TestUncachedTokensWeighUntilTheFirstToken(t *testing.T) {
	r, pool, long := New(), poolOf(4, 64), chat(0, text(0, 80_000), "hi")
	long.PromptTokens = 20_000
	home, use := r.Acquire(long, pool)
	neighbour := homedAt(home, pool)
	equal(t, "a request joins the prefill", serve(r, neighbour, pool) == home, false)
	use.FirstToken()
	equal(t, "the replica after the prefill", serve(r, neighbour, pool), home)
	use.End(Served)

	r.Acquire(long, pool)
	equal(t, "the replica beside a cached prompt", serve(r, neighbour, pool), home)
}

func TestEveryChoiceWeighs(t *testing.T) {
	r, pool, wide := New(), poolOf(4, 64), hi(0)
	wide.Request.N = 8
	home, _ := r.Acquire(wide, pool)
	equal(t, "a request joins eight sequences", serve(r, hi(0), pool) == home, false)
}

func TestReportAddsOtherGatewaysLoadUntilItIsStale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(4, 64)
		home, _ := r.Acquire(hi(0), pool)
		r.Acquire(hi(0), pool)
		r.Report(map[string]int{pool[home].ID: 2})
		equal(t, "the replica, when only our own work is reported", serve(r, hi(0), pool), home)
		r.Report(map[string]int{pool[home].ID: 20})
		equal(t, "a request joins the others' work", serve(r, hi(0), pool) == home, false)
		time.Sleep(reportLife + time.Second)
		equal(t, "the replica, after reports have stopped", serve(r, hi(0), pool), home)
	})
}

// homedAt finds a short request that goes to a replica when all are idle and well.
func homedAt(replica int, pool []Replica) Work {
	for group := 1000; ; group++ {
		if serve(New(), hi(group), pool) == replica {
			return hi(group)
		}
	}
}
