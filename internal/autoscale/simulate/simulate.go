// Package simulate runs scaling laws on made-up demand, in ticks. It imports only autoscale, and does no I/O.
package simulate

import "slices"

// Every simulated pool has these.
const (
	throughput  = 20 // requests that a replica serves in a tick
	least, most = 2, 16
	windowTicks = 20
	waitingEach = 5 // the queue for each replica that a queue rule aims at
)

// pool is the simulated world.
type pool struct {
	lead     int
	tick     int
	arrived  float64 // in this tick
	waiting  float64
	ready    int
	starting []int // the tick at which each will be ready, soonest first
	started  int
}

func (p *pool) supply() int { return p.ready + len(p.starting) }

func (p *pool) order(count int) {
	for range count {
		p.starting, p.started = append(p.starting, p.tick+p.lead), p.started+1
	}
}

// cancel gives up the replicas that are furthest from serving.
func (p *pool) cancel(count int) {
	unready := min(count, len(p.starting))
	p.starting, p.ready = p.starting[:len(p.starting)-unready], p.ready-(count-unready)
}

// Result is how a law did.
type Result struct {
	Law        string `json:"law"`
	ColdStarts int    `json:"cold_starts"`
	// DirectionChanges counts the runs in which the ready replicas rose or fell.
	DirectionChanges int `json:"direction_changes"`
	// ReplicaTicks is the ready and starting replicas after each tick's decision, and Waiting the queue, both summed over all ticks.
	ReplicaTicks int   `json:"replica_ticks"`
	Waiting      int64 `json:"waiting"`
	Replicas     []int `json:"replicas"` // ready in each tick
}

// Run plays arrivals, one figure a tick, to a law. A replica takes lead ticks to start.
func Run(law Law, arrivals []float64, lead int) Result {
	p, decide, result := &pool{lead: lead, ready: least}, law.start(), Result{Law: law.Name}
	waited, rising, moved := 0.0, false, false
	for p.tick, p.arrived = range arrivals {
		p.waiting = max(0, p.waiting+p.arrived-float64(p.ready*throughput))
		arrived, _ := slices.BinarySearch(p.starting, p.tick+1)
		p.ready, p.starting = p.ready+arrived, p.starting[arrived:]
		if p.tick > 0 && p.ready != result.Replicas[p.tick-1] {
			if up := p.ready > result.Replicas[p.tick-1]; up != rising || !moved {
				result.DirectionChanges, rising, moved = result.DirectionChanges+1, up, true
			}
		}
		result.Replicas = append(result.Replicas, p.ready)
		decide(p)
		result.ReplicaTicks, waited = result.ReplicaTicks+p.supply(), waited+p.waiting
	}
	result.ColdStarts, result.Waiting = p.started, int64(waited+0.5)
	return result
}
