package fair

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func mustAcquire(t *testing.T, slots *Slots, tenantID string) (release func()) {
	t.Helper()
	release, err := slots.Acquire(t.Context(), tenantID)
	if err != nil {
		t.Fatal(err)
	}
	return release
}

func TestTenantsTakeTurnsAtASlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots := NewSlots(1, 1, 10)
		release := mustAcquire(t, slots, "a")
		var served []string
		for _, tenantID := range strings.Split("aaaabbc", "") {
			go func() {
				defer mustAcquire(t, slots, tenantID)()
				served = append(served, tenantID)
			}()
			synctest.Wait()
		}
		release()
		synctest.Wait()
		if got := strings.Join(served, ""); got != "bcabaaa" {
			t.Errorf("served in the order %s", got)
		}
		if len(slots.tenants) != 0 || len(slots.turns) != 0 || slots.free != 1 {
			t.Errorf("left behind: %+v", slots)
		}
	})
}

func TestTenantAtItsShareLeavesTheRestToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slots := NewSlots(3, 2, 1)
		mustAcquire(t, slots, "a")
		mustAcquire(t, slots, "a")
		ctx, giveUp := context.WithCancel(t.Context())
		waited := make(chan error)
		go func() {
			_, err := slots.Acquire(ctx, "a")
			waited <- err
		}()
		synctest.Wait()
		if _, err := slots.Acquire(ctx, "a"); !errors.Is(err, ErrTooManyWaiting) {
			t.Errorf("a second waiting call: %v", err)
		}

		release := mustAcquire(t, slots, "b")
		release()
		release()
		giveUp()
		if err := <-waited; !errors.Is(err, context.Canceled) {
			t.Errorf("a call beyond the share: %v", err)
		}
		if slots.free != 1 || len(slots.turns) != 0 {
			t.Errorf("%d slots are free, and %d tenants wait", slots.free, len(slots.turns))
		}
	})
}

func TestEachKeyHasItsOwnRateAndARefusalCostsNothing(t *testing.T) {
	rate, now := NewRate(2, 3), time.Now()
	for i, want := range []time.Duration{0, 0, 0, 500 * time.Millisecond, 500 * time.Millisecond} {
		if wait := rate.Take("a", now); wait != want {
			t.Errorf("event %d waits %v, want %v", i, wait, want)
		}
	}
	if wait := rate.Take("b", now); wait != 0 {
		t.Errorf("another key waits %v", wait)
	}
	if wait := rate.Take("a", now.Add(500*time.Millisecond)); wait != 0 {
		t.Errorf("after the time that it was told, the key waits %v", wait)
	}
}

func TestIdleKeysAreForgottenAndBusyOnesAreNot(t *testing.T) {
	rate, now := NewRate(1, 1), time.Now()
	for i := range 10 * leastPruned {
		now = now.Add(time.Second)
		rate.Take("busy", now)
		rate.Take(fmt.Sprint(i), now)
		if rate.Take("busy", now) == 0 {
			t.Fatalf("after %d keys, the busy one has a new bucket", i)
		}
	}
	if len(rate.buckets) > leastPruned {
		t.Errorf("%d buckets are kept", len(rate.buckets))
	}
}

func TestWhoeverHoldsMostOfABudgetIsRefusedFirst(t *testing.T) {
	budget := NewBudget(6400)
	fill := func(tenantID string) (taken int64) {
		for budget.Take(tenantID, 1) {
			taken++
		}
		return taken
	}
	if first, second := fill("a"), fill("b"); first != budget.Most() || first != 5600 || second != 700 {
		t.Fatalf("two greedy tenants got %d and %d", first, second)
	}
	if !budget.Take("quiet", 50) {
		t.Error("there is no room for a tenant that holds nothing")
	}

	budget.Give("a", 1000)
	budget.Give("quiet", 50)
	if second, first := fill("b"), fill("a"); second != 875 || first != 0 {
		t.Errorf("of what the first gave back, the second got %d and the first %d", second, first)
	}
	if len(budget.held) != 2 {
		t.Errorf("tenants that are remembered: %v", budget.held)
	}
}
