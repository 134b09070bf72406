package batch

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"saltgate/internal/store"
)

func batchesOf(tenantID string, count int) (batches []store.BatchProgress) {
	for i := range count {
		batches = append(batches, store.BatchProgress{ID: fmt.Sprint(tenantID, i), TenantID: tenantID})
	}
	return batches
}

func TestPlacesAreDividedAmongTenantsAndALoneOneGetsAll(t *testing.T) {
	for want, batches := range map[string][]store.BatchProgress{
		"[a0 a1 a2 a3]": batchesOf("a", 100),
		"[a0 a1 a2 b0]": slices.Concat(batchesOf("a", 100), batchesOf("b", 1)),
		"[a0 a1 b0 b1]": slices.Concat(batchesOf("a", 100), batchesOf("b", 100)),
		"[a0]":          batchesOf("a", 1),
		"[]":            nil,
	} {
		if got := fmt.Sprint(slices.Sorted(maps.Keys(choose(batches, 4, time.Now())))); got != want {
			t.Errorf("got %s, and wanted %s", got, want)
		}
	}
}

func TestEveryTenantGetsAPlaceInTurnWhenThereAreTooFew(t *testing.T) {
	var batches []store.BatchProgress
	for _, tenantID := range "abcdefghij" {
		batches = append(batches, batchesOf(string(tenantID), 2)...)
	}
	served, now := map[string]bool{}, time.Now()
	for rotation := range 3 {
		maps.Copy(served, choose(batches, 4, now.Add(time.Duration(rotation)*rotateEvery)))
	}
	if got := fmt.Sprint(slices.Sorted(maps.Keys(served))); got != "[a0 b0 c0 d0 e0 f0 g0 h0 i0 j0]" {
		t.Errorf("three rotations served %s", got)
	}
}

func TestMoreBatchesGetATenantNoMoreSeats(t *testing.T) {
	var jobs []*job
	for _, tenantID := range "aaaaab" {
		j := &job{running: map[int]bool{}}
		j.TenantID = string(tenantID)
		jobs = append(jobs, j)
	}
	seats := map[string]int{}
	for line := range 20 { // one seat comes free at a time, and the first job in the order takes it
		for j := range inFairOrder(jobs) {
			j.begin(line)
			seats[j.TenantID]++
			break
		}
	}
	if seats["a"] != 10 || seats["b"] != 10 {
		t.Errorf("the seats went to %v", seats)
	}
}
