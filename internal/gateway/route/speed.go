package route

import "time"

const (
	// leastPrefill is the fewest tokens whose computing takes a time that says anything.
	leastPrefill = 256
	// hitShare is how much of the time to compute a prefix a hit on it may take.
	hitShare = 0.25
	// missShare is how much of the time to compute the whole prompt a hit may take. It keeps a short prefix
	// from being judged by the noise in the time of a long remainder.
	missShare = 2.0 / 3
	// extrapolation is how many times the longest measured miss a hit may take. A short prompt's time is
	// mostly overhead, which would make a long miss look like a hit if it were scaled up without a bound.
	extrapolation = 2
)

// timing is the wait for the first token of a request that completed, with the engine's own counts.
type timing struct {
	wait           time.Duration
	prompt, cached int64
	// others is the most tokens of other prompts that the engine may have computed during the wait.
	others int64
	// plain means that the request had nothing but its prompt to delay it, such as a grammar or an image.
	plain bool
}

// speed is how fast a replica computes prompts, in seconds a token.
//
// A tenant can make any request slower, and none faster, so the fastest timing counts and never expires.
// While all timings are of a busy replica, even the fastest overstates the time. So each is also taken as
// if its wait had computed the other prompts too, and the speed is no slower than those figures bear out.
type speed struct {
	fastest float64 // the least of any timing, if the wait was all its own
	proven  float64 // the most of any plain miss, if the wait was shared
	longest int64   // the most tokens that a plain miss computed
}

func (s speed) with(t timing) speed {
	computed := t.prompt - t.cached
	if computed < leastPrefill || t.wait <= 0 {
		return s
	}
	if own := t.wait.Seconds() / float64(computed); s.fastest == 0 || own < s.fastest {
		s.fastest = own
	}
	// The time of a near hit is mostly that of reading its cached part.
	if t.plain && computed >= t.cached {
		s.proven = max(s.proven, t.wait.Seconds()/float64(computed+t.others))
		s.longest = max(s.longest, computed)
	}
	return s
}

// hit reports whether a first token came too soon for the engine to have computed the prompt's prefix.
// It is false until a miss has been timed.
func (s speed) hit(wait time.Duration, prompt, prefix int64) bool {
	tokens := min(
		float64(prompt-prefix)+hitShare*float64(prefix),
		missShare*float64(prompt),
		extrapolation*float64(s.longest),
	)
	return wait.Seconds() < tokens*min(s.fastest, s.proven)
}
