package autoscale

import (
	"sync"
	"time"
)

const (
	// ForgetAfter is how long a gateway goes on reporting a queue that nobody uses.
	ForgetAfter = time.Minute
	// learning is the weight of one ended request in the estimate of what the next will take.
	learning = 0.05
)

// Work is what requests take of a replica, in both ways that it can run out.
type Work struct {
	Tokens  float64 `json:"tokens"`  // to be computed: the uncached prompt, and the output
	Seconds float64 `json:"seconds"` // for which one sequence's place is held
}

// Plus adds some multiple of other work.
func (w Work) Plus(times float64, other Work) Work {
	return Work{w.Tokens + times*other.Tokens, w.Seconds + times*other.Seconds}
}

// Offer is one gateway's account of the work offered to one queue. Its totals only grow, so a
// request is seen however briefly it stayed, and its times are the gateway's own, so clocks needn't agree.
type Offer struct {
	Began    int64   `json:"began"` // tells one run of the totals from the next
	Age      float64 `json:"age"`   // seconds since then
	Requests int64   `json:"requests"`
	Total    Work    `json:"total"`

	Typical Work `json:"typical"` // of a recent request
	Waiting int  `json:"waiting"` // requests
	Running int  `json:"running"` // sequences

	Batches Need `json:"batches,omitzero"`
}

// Need is what batches ask of a queue. Their lines are not offered work, since they take only what is spare.
type Need struct {
	// Sequences have to run all the time, on all gateways together, for every deadline to be met.
	Sequences float64 `json:"sequences"`
	// Behind means that a batch has not been getting that, and has used half of its time.
	Behind bool `json:"behind"`
}

// Batches fill a pool up to IdleShare of its sequences while no other requests come, and otherwise only
// until BusyShare of them are in use.
const IdleShare, BusyShare = 0.75, 0.5

// Tally keeps a gateway's Offer. The zero value is ready, and it is safe for concurrent use.
type Tally struct {
	mu          sync.Mutex
	began, last time.Time
	offer       Offer
	ended       float64
	// Means of ended requests: the tokens that a prompt took less than its estimate, as a part of that,
	// and a sequence's output and time.
	spared, output, seconds float64
}

func (t *Tally) begin(now time.Time) {
	if t.last = now; t.began.IsZero() {
		t.began, t.offer = now, Offer{Began: now.UnixMicro()}
	}
}

// Arrive counts a request, at what others of its size have taken.
func (t *Tally) Arrive(promptTokens, outputLimit int64, sequences int, now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.begin(now)
	work := Work{float64(promptTokens)*(1-t.spared) + float64(sequences)*min(t.output, float64(outputLimit)), float64(sequences) * t.seconds}
	o := &t.offer
	o.Requests, o.Total = o.Requests+1, o.Total.Plus(1, work)
	o.Typical = o.Typical.Plus(max(learning, 1/float64(o.Requests)), work.Plus(-1, o.Typical))
}

// End learns from a request that an engine has worked on. Its prompt arrived as an estimate, and so many tokens were computed.
func (t *Tally) End(estimate, computed, outputTokens int64, sequences int, held time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended++
	weight := max(learning, 1/t.ended)
	t.spared += weight * (1 - float64(computed)/float64(max(estimate, 1)) - t.spared)
	t.output += weight * (float64(outputTokens)/float64(sequences) - t.output)
	t.seconds += weight * (held.Seconds() - t.seconds)
}

// Offer reports false once the queue has been out of use for ForgetAfter.
func (t *Tally) Offer(waiting, running int, batches Need, now time.Time) (Offer, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if waiting+running > 0 || batches.Sequences > 0 {
		t.begin(now)
	} else if now.Sub(t.last) > ForgetAfter {
		t.began = time.Time{}
	}
	o := t.offer
	o.Age, o.Waiting, o.Running, o.Batches = now.Sub(t.began).Seconds(), waiting, running, batches
	return o, !t.began.IsZero()
}
