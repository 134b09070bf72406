package route

import "time"

const (
	brokenInARow = 3
	firstBackoff = 5 * time.Second
	maxBackoff   = 5 * time.Minute
	// fullWindow is the window at which a trial ends.
	fullWindow = 32
)

// health is a replica's standing: well, then aside until a time, then on trial, then well again.
type health struct {
	strikes int // Broken results in a row
	epoch   int // how often it has been set aside
	until   time.Time
	backoff time.Duration
	accuser uint64 // the trust group whose request set it aside
	window  int    // the sequences that it may have at once on trial; 0 when it is well
}

func (h *health) aside(now time.Time) bool { return now.Before(h.until) }

func (h *health) takes(sequences int) bool { return h.window == 0 || sequences < h.window }

func (h *health) served(now time.Time) {
	h.strikes = 0
	if h.aside(now) { // it was used for want of any other
		h.until = now
	}
	if h.window *= 2; h.window >= fullWindow {
		h.window, h.backoff = 0, 0
	}
}

func (h *health) failed(result Result, group uint64, now time.Time) {
	if h.aside(now) {
		return
	}
	if h.strikes++; result == Broken && h.window == 0 && h.strikes < brokenInARow {
		return
	}
	backoff := min(max(2*h.backoff, firstBackoff), maxBackoff)
	*h = health{epoch: h.epoch + 1, until: now.Add(backoff), backoff: backoff, accuser: group, window: 1}
}

// mayAccuse reports whether a trust group's failure counts against a replica. A group that fails
// on half of the pool is more likely to be the cause than the victim.
func mayAccuse(group uint64, pool []*state, now time.Time) bool {
	accused := 0
	for _, s := range pool {
		if s.health.aside(now) && s.health.accuser == group {
			accused++
		}
	}
	return accused < max(len(pool)/2, 1)
}
