package fair

import (
	"time"
)

// ChangesPerDay bounds what one tenant adds to the audit log, from which nothing is ever dropped.
const ChangesPerDay = 20_000

// Pace bounds each tenant's changes to the configuration. Each change takes a lock that all tenants share, and makes
// every gateway load what is new.
//
// Revocations are never paced. They need no bound of their own, since a key is revoked only once.
type Pace struct{ minute, day *Rate }

// NewPace allows each tenant so many changes a minute, and ChangesPerDay.
func NewPace(perMinute int) Pace {
	return Pace{
		minute: NewRate(float64(perMinute)/time.Minute.Seconds(), perMinute),
		day:    NewRate(ChangesPerDay/(24*time.Hour).Seconds(), ChangesPerDay),
	}
}

// Take counts a change and returns 0, or returns the time until the tenant may make one.
func (p Pace) Take(tenantID string, now time.Time) (wait time.Duration) {
	if wait := p.minute.Take(tenantID, now); wait > 0 {
		return wait
	}
	return p.day.Take(tenantID, now)
}
