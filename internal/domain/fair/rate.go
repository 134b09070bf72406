package fair

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// leastPruned is the number of buckets below which full ones are not worth dropping.
const leastPruned = 1024

// Rate is a token bucket for each key, such as a tenant. A full bucket equals a new one and is dropped,
// so the memory follows the number of keys that were lately used.
type Rate struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	pruneAt int // the number of buckets at which the full ones are next dropped
}

// NewRate allows each key burst events at once, and perSecond after that.
func NewRate(perSecond float64, burst int) *Rate {
	return &Rate{
		perSecond: rate.Limit(perSecond),
		burst:     burst,
		buckets:   map[string]*rate.Limiter{},
		pruneAt:   leastPruned,
	}
}

// Take uses one of a key's tokens and returns 0. If there is none, it uses nothing and returns the time until there is.
func (r *Rate) Take(key string, now time.Time) (wait time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[key]
	if bucket == nil {
		r.prune(now)
		bucket = rate.NewLimiter(r.perSecond, r.burst)
		r.buckets[key] = bucket
	}
	reservation := bucket.ReserveN(now, 1)
	wait = reservation.DelayFrom(now)
	if wait > 0 {
		reservation.CancelAt(now)
	}
	return wait
}

func (r *Rate) prune(now time.Time) {
	if len(r.buckets) < r.pruneAt {
		return
	}
	maps.DeleteFunc(r.buckets, func(_ string, bucket *rate.Limiter) bool {
		return bucket.TokensAt(now) >= float64(r.burst)
	})
	r.pruneAt = max(leastPruned, 2*len(r.buckets))
}
