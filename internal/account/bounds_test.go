package account

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/infer"
)

func TestFloodTakesOneTurnAndDelaysANeighbourByOneCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, finish, served := newTurns(), make(chan struct{}), make(chan string, 3*maxInLine)
		call := func(tenantID string) {
			release, refusal := turns.take(t.Context(), tenantID)
			if refusal != nil {
				t.Errorf("%s is refused: %v", tenantID, refusal)
				return
			}
			served <- tenantID
			<-finish
			release()
		}
		floods := []string{"a", "b"}
		for i, flooder := range floods {
			for range maxInLine {
				go call(flooder)
			}
			if synctest.Wait(); len(served) != i+1 {
				t.Fatalf("%d calls run for %d tenants", len(served), i+1)
			}
			if _, refusal := turns.take(t.Context(), flooder); refusal == nil || refusal.Status() != 429 {
				t.Fatalf("a call past the line's end gets %v", refusal)
			}
		}
		go call("neighbour")
		if synctest.Wait(); len(served) != maxCalls {
			t.Fatalf("%d calls run at once", len(served))
		}
		finish <- struct{}{}
		if order := []string{<-served, <-served, <-served}; !slices.Equal(order, append(floods, "neighbour")) {
			t.Errorf("the turns went to %v", order)
		}
		close(finish)
		if synctest.Wait(); len(turns.lines)+len(turns.calls) != 0 {
			t.Errorf("%d lines and %d turns are left", len(turns.lines), len(turns.calls))
		}
	})
}

func TestCallThatGivesUpKeepsNoPlace(t *testing.T) {
	turns := newTurns()
	releaseA, _ := turns.take(t.Context(), "a")
	releaseB, _ := turns.take(t.Context(), "b")
	ended, end := context.WithCancel(t.Context())
	end()
	for _, tenantID := range slices.Repeat([]string{"a", "c"}, maxInLine+1) {
		if _, refusal := turns.take(ended, tenantID); refusal == nil || refusal.Code != infer.StoreUnavailable {
			t.Fatalf("%s gets %v", tenantID, refusal)
		}
	}
	releaseA()
	releaseB()
	if len(turns.lines)+len(turns.calls) != 0 {
		t.Errorf("%d lines and %d turns are left", len(turns.lines), len(turns.calls))
	}
}

func TestChangesArePacedForEachTenant(t *testing.T) {
	var changes pace
	now := time.Now()
	for i := range changesPerMinute {
		if refusal := changes.allow("a", now); refusal != nil {
			t.Fatalf("change %d is refused", i)
		}
	}
	refusal := changes.allow("a", now)
	if refusal == nil || refusal.RetryAfter != time.Minute/changesPerMinute {
		t.Fatalf("one more gets %#v", refusal)
	}
	later := now.Add(refusal.RetryAfter)
	if changes.allow("b", now) != nil || changes.allow("a", later) != nil || changes.allow("a", later) == nil {
		t.Error("a neighbour is refused, or the wait did not earn exactly one change")
	}
}
