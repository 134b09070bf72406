package autoscale

import (
	"testing"
	"time"
)

func TestOnlyATenantsAllowanceOfUnservedWorkCountsAsDemand(t *testing.T) {
	var unserved Unserved
	now := time.Unix(1000, 0)
	counted := func(tenant string, served bool) (requests int) {
		for range 100 {
			if !unserved.Offer(tenant, 2, 10, now) {
				continue
			}
			requests++
			if served {
				unserved.Started(tenant, 2)
			}
		}
		return requests
	}
	if flood, busy := counted("flood", false), counted("busy", true); flood != 5 || busy != 100 {
		t.Errorf("%d requests that were shed have counted, and %d that were served", flood, busy)
	}
	now = now.Add(unservedPeriod)
	if flood := counted("flood", false); flood != 5 {
		t.Errorf("%d have counted in the next period", flood)
	}
}
