package verify

// Comparison is what a Series shows. It can find a leak, but not isolation: the cache that it looks for need not exist.
type Comparison struct {
	// Skipped says why the series was not run, and is empty if it was.
	Skipped   string            `json:"skipped"`
	Median    Requests[float64] `json:"median_ms"`
	MinEffect float64           `json:"min_effect_ms"`
	// Leak is what B gains by sending what A has sent.
	Leak Gain `json:"leak"`
}

// Delayed is the comparison of the delayed trials, whose hits can also be counted.
type Delayed struct {
	Comparison
	Hits Requests[int] `json:"hits"`
	// Fast counts the requests that beat the median unrelated prompt by three quarters of A's gain in the trials.
	// At half, as in Timing, noise would have a second chance to make a run inconclusive.
	Fast Requests[int] `json:"fast"`
}

func compare(s Series) Comparison {
	times := mapRequests(s.Requests, millis)
	c := Comparison{Skipped: s.skipped, Median: mapRequests(times, median), Leak: gainOf(times.Shared, times.Unrelated)}
	c.MinEffect = minEffect(c.Median.Unrelated)
	return c
}

func delayedOf(s Series, c Counts, t Timing) Delayed {
	d := Delayed{Comparison: compare(s), Hits: mapRequests(s.Requests, c.hitsOf)}
	fast := d.Median.Unrelated - max(t.Reuse.Millis, 0)*3/4
	d.Fast = mapRequests(s.Requests, func(samples []Sample) int {
		return countIf(samples, func(s Sample) bool { return s.Millis < fast })
	})
	return d
}
