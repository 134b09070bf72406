package route

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestReplicaIsSetAsideByATimeoutOrThreeBrokenInARow(t *testing.T) {
	for name, c := range map[string]struct {
		results []Result
		aside   bool
	}{
		"a timeout":                    {[]Result{TimedOut}, true},
		"three broken":                 {[]Result{Broken, Broken, Broken}, true},
		"three broken and a hang-up":   {[]Result{Broken, Broken, Abandoned, Broken}, true},
		"four broken around a success": {[]Result{Broken, Broken, Served, Broken, Broken}, false},
		"hang-ups":                     {[]Result{Abandoned, Abandoned, Abandoned, Abandoned}, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			r, pool := New(), poolOf(4, 64)
			for _, result := range c.results {
				equal(t, "the replica", run(r, homedAt(0, pool), pool, result), 0)
			}
			equal(t, "aside after "+name, serve(r, homedAt(0, pool), pool) != 0, c.aside)
			equal(t, "the replica of other traffic", serve(r, homedAt(1, pool), pool), 1)
		})
	}
}

func TestEachFailedTrialDoublesTheWaitAndRecoveryResetsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(4, 64)
		work := homedAt(0, pool)
		wantWait := func(seconds time.Duration, then Result) {
			t.Helper()
			time.Sleep(seconds*time.Second - time.Millisecond)
			equal(t, "back early", serve(r, work, pool) == 0, false)
			time.Sleep(time.Millisecond)
			equal(t, "the replica on trial", run(r, work, pool, then), 0)
		}
		run(r, work, pool, TimedOut)
		for _, seconds := range []time.Duration{5, 10, 20, 40, 80, 160, 300} {
			wantWait(seconds, Broken)
		}
		wantWait(300, Served)
		for range 4 {
			serve(r, work, pool)
		}
		run(r, work, pool, TimedOut)
		wantWait(5, Served)
	})
}

func TestReplicaOnTrialTakesOneRequestThenTwoThenFour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(2, 64)
		work := homedAt(0, pool)
		run(r, work, pool, TimedOut)
		time.Sleep(firstBackoff)
		for _, window := range []int{1, 2, 4} {
			var uses []Use
			taken := 0
			for range 20 {
				chosen, use := r.Acquire(work, pool)
				if uses = append(uses, use); chosen == 0 {
					taken++
				}
			}
			equal(t, "the requests on trial", taken, window)
			for _, use := range uses {
				use.End(Abandoned)
			}
			equal(t, "the replica", serve(r, work, pool), 0)
		}
	})
}

func TestRequestsFromBeforeAnOutageDoNotProlongOrEndIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(4, 64)
		work := homedAt(0, pool)
		_, lucky := r.Acquire(work, pool)
		_, late := r.Acquire(work, pool)
		run(r, work, pool, TimedOut)
		lucky.End(Served)
		equal(t, "back early", serve(r, work, pool) == 0, false)
		time.Sleep(firstBackoff)
		late.End(TimedOut)
		equal(t, "the replica", serve(r, work, pool), 0)
	})
}

func TestOneTrustGroupCannotSetMoreThanHalfOfThePoolAside(t *testing.T) {
	for _, result := range []Result{Broken, TimedOut} {
		synctest.Test(t, func(t *testing.T) {
			r, pool, used := New(), poolOf(8, 64), map[int]bool{}
			for i := range 200 {
				run(r, chat(0, "", text(i, 100)), pool, result)
			}
			for group := 1; group < 200; group++ {
				used[serve(r, hi(group), pool)] = true
			}
			equal(t, "the replicas left", len(used), 4)
		})
	}
}

func TestAllReplicasAreUsedWhenAllAreAsideUntilOneServes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(4, 64)
		for i := range pool {
			equal(t, "the replica", run(r, homedAt(i, pool), pool, TimedOut), i)
		}
		for i := range pool {
			equal(t, "the replica", run(r, homedAt(i, pool), pool, Broken), i)
		}
		serve(r, homedAt(2, pool), pool)
		equal(t, "the replica after one has served", serve(r, homedAt(0, pool), pool), 2)
	})
}

func TestOneTenantsFailuresSetNoReplicaAsideForOthers(t *testing.T) {
	for _, result := range []Result{Broken, TimedOut} {
		synctest.Test(t, func(t *testing.T) {
			r, pool := New(), poolOf(8, 64)
			for group := range 200 {
				run(r, as("abuser", hi(group)), pool, result)
			}
			for i := range pool {
				equal(t, "the quiet tenant's replica", serve(r, as("quiet", homedAt(i, pool)), pool), i)
			}
		})
	}
}

func TestReplicaThatFailsTwoTenantsInARowIsSetAsideForAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(4, 64)
		work := homedAt(0, pool)
		run(r, as("a", work), pool, TimedOut)
		equal(t, "the replica after one tenant's failure", serve(r, as("quiet", work), pool), 0)
		run(r, as("b", work), pool, TimedOut)
		equal(t, "the replica after a success in between", run(r, as("c", work), pool, TimedOut), 0)
		equal(t, "it is still in use", serve(r, as("quiet", work), pool) == 0, false)

		time.Sleep(firstBackoff)
		equal(t, "the replica on trial", run(r, as("abuser", work), pool, TimedOut), 0)
		equal(t, "the replica after one tenant has failed the trial", serve(r, as("quiet", work), pool), 0)
	})
}

func TestAnotherTenantsSuccessesDoNotKeepAFailingReplicaInUse(t *testing.T) {
	r, pool := New(), poolOf(4, 64)
	work := homedAt(0, pool)
	for range brokenInARow {
		run(r, as("failing", work), pool, Broken)
		serve(r, as("lucky", work), pool)
	}
	equal(t, "it is still in use", serve(r, as("failing", work), pool) == 0, false)
}
