// Package queue decides whose request runs next on a full pool, whose is shed, and how much of the
// pool each gateway may use. It imports nothing else of Saltgate, and does no I/O.
//
// Reservations go first, and then each tier in turn. Within a tier the next request is that of the
// tenant who has been served the fewest tokens for its weight: the Virtual Token Counter of Sheng et
// al., "Fairness in Serving Large Language Models" (OSDI 2024).
package queue

import (
	"container/list"
	"math"
	"sync"
)

// outputWeight is what a generated token counts for, against one of the prompt.
const outputWeight = 2

// Claim is a tenant's right to a pool.
type Claim struct {
	Tenant   string `json:"tenant"`
	Priority int    `json:"priority"` // lower goes first
	Weight   int64  `json:"weight"`
	Reserved int    `json:"reserved"` // sequences that go before all others
}

// Request asks for a place.
type Request struct {
	Claim
	Sequences    int
	PromptTokens int64
	Bytes        int64
	// Impatient requests are refused if they would have to wait.
	Impatient bool
}

// Limits bound what waits in a Queue.
type Limits struct {
	Depth int
	Bytes int64
	// LowestPriority is the tier that is shed at the watermark.
	LowestPriority int
}

// Queue is one gateway's queue for one pool. It is safe for concurrent use.
type Queue struct {
	limits Limits

	mu        sync.Mutex
	share     Share
	pressured bool
	flows     map[string]*flow
	backlog   map[*flow]bool // the flows that have a request waiting
	// clock is, for each priority, the highest counter at which a request has been started in its turn.
	clock          map[int]float64
	running, depth int
	bytes          int64
}

// flow is one tenant's part of a queue.
type flow struct {
	Claim
	counter float64
	waiting list.List // of *Place, oldest first
	running int
	open    int // sequences that run or wait
	peak    int // of open since the last report, refusals included
}

// Place is a request that waits or runs. Its owner must call Leave.
type Place struct {
	queue   *Queue
	flow    *flow
	request Request
	element *list.Element // while it waits
	running bool
	charged int64 // since it started
	decided chan struct{}
	shed    Reason
}

// New returns an empty queue.
func New(limits Limits, share Share) *Queue {
	return &Queue{limits: limits, share: share, flows: map[string]*flow{}, backlog: map[*flow]bool{}, clock: map[int]float64{}}
}

// Full reports whether a request would have to wait.
func (q *Queue) Full() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.running >= q.share.Sequences
}

// Enter adds a request. It may have been started or shed by the time that Enter returns.
func (q *Queue) Enter(r Request) *Place {
	q.mu.Lock()
	defer q.mu.Unlock()
	f := q.flows[r.Tenant]
	if f == nil {
		f = new(flow)
		q.flows[r.Tenant] = f
	}
	f.Claim = r.Claim
	if !q.backlog[f] {
		f.counter = max(f.counter, q.now(f.Priority)) // an idle tenant earns no credit
	}

	p := &Place{queue: q, flow: f, request: r, decided: make(chan struct{})}
	p.element, q.backlog[f] = f.waiting.PushBack(p), true
	q.depth, q.bytes, f.open = q.depth+1, q.bytes+r.Bytes, f.open+r.Sequences
	f.peak = max(f.peak, f.open)

	if q.pressured && q.shedsAtWatermark(f) {
		q.shed(p, Watermark)
	}
	q.dispatch()
	if p.element != nil && r.Impatient {
		q.shed(p, NoWait)
	}
	for q.depth > q.limits.Depth || q.bytes > q.limits.Bytes {
		q.shed(q.victim(), Overflow)
	}
	return p
}

// now is the counter with which a tenant joins a tier's backlog.
func (q *Queue) now(priority int) float64 {
	least := math.Inf(1)
	for f := range q.backlog {
		if f.Priority == priority {
			least = min(least, f.counter)
		}
	}
	if math.IsInf(least, 1) {
		return q.clock[priority]
	}
	return least
}

// dispatch starts requests while there is room. The last may overshoot by its extra sequences:
// waiting for room for all of them would leave the pool idle meanwhile.
func (q *Queue) dispatch() {
	for q.running < q.share.Sequences && len(q.backlog) > 0 {
		var next *flow
		for f := range q.backlog {
			if next == nil || q.before(f, next) {
				next = f
			}
		}
		if next.running >= q.reserved(next) {
			q.clock[next.Priority] = max(q.clock[next.Priority], next.counter)
		}
		p := next.waiting.Front().Value.(*Place)
		q.unlink(p)
		p.running, next.running, q.running = true, next.running+p.request.Sequences, q.running+p.request.Sequences
		q.charge(next, p.request.PromptTokens)
		close(p.decided)
	}
}

func (q *Queue) before(a, b *flow) bool {
	if aDue, bDue := a.running < q.reserved(a), b.running < q.reserved(b); aDue != bDue {
		return aDue
	}
	if a.Priority != b.Priority {
		return a.Priority < b.Priority
	}
	return a.counter < b.counter || a.counter == b.counter && a.Tenant < b.Tenant
}

// A tenant that uses several gateways has, on each, a part of its weight and of its reservation.
func (q *Queue) weight(f *flow) float64 { return float64(f.Weight) * q.share.part(f.Tenant) }
func (q *Queue) reserved(f *flow) int {
	return int(math.Ceil(float64(f.Reserved) * q.share.part(f.Tenant)))
}

func (q *Queue) charge(f *flow, tokens int64) { f.counter += float64(tokens) / q.weight(f) }

func (q *Queue) unlink(p *Place) {
	if p.flow.waiting.Remove(p.element); p.flow.waiting.Len() == 0 {
		delete(q.backlog, p.flow)
	}
	p.element, q.depth, q.bytes = nil, q.depth-1, q.bytes-p.request.Bytes
}

// Decided is closed when the request may run, or has been shed.
func (p *Place) Decided() <-chan struct{} { return p.decided }

// Shed is why the request may not run, or "" if it may. It is valid once the place is decided.
func (p *Place) Shed() Reason { return p.shed }

// Progress charges the request's tenant for its output so far, and for what its prompt has turned out to have beyond the Request's figure.
func (p *Place) Progress(promptTokens, outputTokens int64) {
	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	if extra := max(0, promptTokens-p.request.PromptTokens) + outputWeight*outputTokens; extra > p.charged {
		p.queue.charge(p.flow, extra-p.charged)
		p.charged = extra
	}
}

// Leave gives the place up, whatever its state.
func (p *Place) Leave() {
	q, sequences := p.queue, p.request.Sequences
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case p.element != nil:
		q.unlink(p)
	case p.running:
		p.running, p.flow.running, q.running = false, p.flow.running-sequences, q.running-sequences
	default:
		return
	}
	p.flow.open -= sequences
	q.dispatch()
}

// Update takes this gateway's share of the pool, and whether the pool is past its watermark.
func (q *Queue) Update(share Share, pressured bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.share, q.pressured = share, pressured
	q.dispatch()
}

// Running is the number of sequences that run.
func (q *Queue) Running() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.running
}

// Waiting is the number of requests that wait.
func (q *Queue) Waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.depth
}

// Demand returns the most that each tenant has wanted at once since the last call. It also forgets
// the tenants who have nothing open and owe nothing.
func (q *Queue) Demand() (demand []Demand) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for tenant, f := range q.flows {
		if f.peak > 0 {
			demand = append(demand, Demand{f.Claim, f.peak})
		} else if f.counter <= q.clock[f.Priority] || q.running == 0 {
			delete(q.flows, tenant)
		}
		f.peak = f.open
	}
	return demand
}
