package fair

import (
	"testing"
	"time"
)

const changesPerMinute = 300

func TestChangesArePacedForEachTenant(t *testing.T) {
	pace, now := NewPace(changesPerMinute), time.Now()
	for i := range changesPerMinute {
		if pace.Take("a", now) > 0 {
			t.Fatalf("change %d is refused", i)
		}
	}
	wait := pace.Take("a", now)
	if wait != time.Minute/changesPerMinute {
		t.Fatalf("one more must wait %s", wait)
	}
	later := now.Add(wait)
	if pace.Take("b", now) > 0 || pace.Take("a", later) > 0 || pace.Take("a", later) == 0 {
		t.Error("a neighbour is refused, or the wait did not earn exactly one change")
	}
}

func TestSteadyChangesMeetTheBoundOfADay(t *testing.T) {
	pace, start, allowed := NewPace(changesPerMinute), time.Now(), 0
	for passed := time.Duration(0); passed < 24*time.Hour; passed += time.Second {
		if pace.Take("a", start.Add(passed)) == 0 {
			allowed++
		}
	}
	// A full bucket, and what a day adds to it.
	if allowed < ChangesPerDay || allowed > 2*ChangesPerDay {
		t.Errorf("%d changes were allowed", allowed)
	}
}
