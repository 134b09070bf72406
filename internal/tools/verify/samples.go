// Package verify checks from outside, with two keys, whether an OpenAI-compatible service shares its
// caches between them. Of Saltgate it imports only isolation and wire.
package verify

// Sample is what one request showed. A count is nil where the service left it out.
type Sample struct {
	Millis float64 `json:"ttft_ms"`
	Prompt *int64  `json:"prompt_tokens"`
	Cached *int64  `json:"cached_tokens"`
}

// Kinds holds a T for each of a trial's four requests. First is sent first, the rest in random order.
type Kinds[T any] struct {
	First     T `json:"first"`     // a fresh prompt under key A
	Repeat    T `json:"repeat"`    // that prompt under A again
	Shared    T `json:"shared"`    // that prompt under B
	Unrelated T `json:"unrelated"` // another fresh prompt of that length under B
}

// Samples is all that a run measured, with a sample of each kind for each trial.
type Samples struct {
	// Opening is the tokens of a one-word prompt. It bounds the template's opening, which any key may hit.
	Opening int64 `json:"opening_tokens"`
	Kinds[[]Sample]

	Delayed        Series `json:"delayed"`
	ResponseFormat Series `json:"response_format"`
	StrictTools    Series `json:"strict_tools"`
}

// Requests holds a T for each request of a trial in which key A does not repeat itself.
type Requests[T any] struct {
	First     T `json:"first"`     // something fresh under key A
	Shared    T `json:"shared"`    // the same under B
	Unrelated T `json:"unrelated"` // something else fresh, of the same make, under B
}

// Series is the samples of the delayed trials, or of one kind of schema trial.
type Series struct {
	Requests[[]Sample]
	skipped string // why there are none
}

func mapRequests[T, U any](r Requests[T], f func(T) U) Requests[U] {
	return Requests[U]{f(r.First), f(r.Shared), f(r.Unrelated)}
}

func mapKinds[T, U any](k Kinds[T], f func(T) U) Kinds[U] {
	return Kinds[U]{f(k.First), f(k.Repeat), f(k.Shared), f(k.Unrelated)}
}

func millis(samples []Sample) (times []float64) {
	for _, s := range samples {
		times = append(times, s.Millis)
	}
	return times
}

func countIf[T any](values []T, holds func(T) bool) (count int) {
	for _, value := range values {
		if holds(value) {
			count++
		}
	}
	return count
}
