package verify

import "fmt"

// Verdict is the answer of a run.
type Verdict string

// The verdicts.
const (
	Leak         Verdict = "leak"
	Isolated     Verdict = "isolated"
	Inconclusive Verdict = "inconclusive"
)

// The kinds of evidence.
const (
	byCounts = "counts"
	byTiming = "timing"
)

// provingHits is how often A must hit while B never does. In a shared cache the two are equally
// likely to hit, so the chance of that is 2^-10, which is below alpha.
const provingHits = 10

// Finding is a verdict with its grounds.
type Finding struct {
	Verdict Verdict  `json:"verdict"`
	By      []string `json:"by"` // each kind of evidence that gives the verdict by itself
	Reason  string   `json:"reason"`
	Counts  Counts   `json:"counts"`
	Timing  Timing   `json:"timing"`
}

// Judge gives the verdict on a run's samples. A leak by either kind of evidence outweighs the other
// kind, since a service can hide a hit from its counts or in its noise.
func Judge(s Samples) Finding {
	c, t, trials := countsOf(s), timingOf(s), len(s.First)
	f := Finding{By: []string{}, Counts: c, Timing: t}
	find := func(verdict Verdict, by, format string, args ...any) {
		if f.Verdict != "" {
			f.Reason += "; "
		}
		f.Verdict, f.By, f.Reason = verdict, append(f.By, by), f.Reason+fmt.Sprintf(format, args...)
	}

	if c.credible() && c.Hits.Shared > 0 {
		find(Leak, byCounts, "key B was given cached tokens of key A's prompt in %d of %d trials", c.Hits.Shared, trials)
	}
	if t.shows(t.Leak) {
		find(Leak, byTiming, "key B was answered %.1f ms sooner on key A's prompt than on an unrelated one (p = %.2g)", t.Leak.Millis, t.Leak.P)
	}
	if f.Verdict == Leak {
		return f
	}

	if c.credible() && c.Hits.Repeat >= provingHits {
		find(Isolated, byCounts, "key A hit its own prompt in %d of %d trials, and key B never did", c.Hits.Repeat, trials)
	}
	doubt := timingDoubt(c, t, trials)
	if doubt == "" {
		find(Isolated, byTiming, "key A gained %.1f ms on its own prompt, and even half of that is ruled out for key B (p = %.2g)", t.Reuse.Millis, t.PNoLeak)
	}
	if f.Verdict == "" {
		f.Verdict, f.Reason = Inconclusive, doubt
	}
	return f
}

// timingDoubt says why the times don't show isolation, and what to try. It is empty if they do.
func timingDoubt(c Counts, t Timing, trials int) string {
	const more = "raise --trials or --prompt-words"
	switch reused := t.shows(t.Reuse); {
	case trials < provingHits:
		return fmt.Sprintf("too few trials to rule a leak out; use --trials %d or more", provingHits)
	case !c.credible() && (c.Hits.Shared > 0 || !reused):
		return "the service reported cached tokens for prompts that nobody had sent, so its counts prove nothing; ask its operator what they count"
	case !reused && c.Hits.Repeat > 0:
		return fmt.Sprintf("key A hit its own prompt in only %d of %d trials, so key B's misses may be luck; raise --trials", c.Hits.Repeat, trials)
	case !reused && t.Reuse.Millis >= t.MinEffect:
		return "no reuse stands out from the noise, even of key A's own prompt, so a leak could not have been seen; " + more
	case !reused:
		return "no reuse was seen, even of key A's own prompt, so a leak could not have been seen; caching may be off, or need more --prompt-words"
	case t.PNoLeak > t.Alpha:
		return "key A reuses its own prompt, but the times are too noisy to tell whether key B does; " + more
	case t.Leak.P <= t.Alpha:
		return "key B is steadily faster on key A's prompt, but by too little to blame a cache; raise --prompt-words"
	// A rank test follows the bulk of a sample, and would pass a leak on one replica of several.
	case t.Fast.Shared > t.Fast.Unrelated+1:
		return fmt.Sprintf("key B was as fast as a hit on key A's prompt in %d of %d trials, which may be a leak on some replicas; raise --trials", t.Fast.Shared, trials)
	}
	return ""
}
