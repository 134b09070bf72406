package simulate

import (
	"math"
	"time"

	"saltgate/internal/autoscale"
)

// Law is a way to size a pool.
type Law struct {
	Name  string
	start func() (decide func(*pool))
}

// Laws has Saltgate's own first, and then two that size a pool by its queue.
var Laws = []Law{{"saltgate", own}, {"damped", damped}, {"naive", naive}}

func own() func(*pool) {
	var memory autoscale.Memory
	return func(p *pool) {
		settings := autoscale.Settings{Min: least, Max: most, Lead: time.Duration(p.lead) * time.Second, Window: windowTicks * time.Second}
		seen := autoscale.Inputs{Rate: p.arrived, Backlog: p.waiting, Waiting: int(p.waiting), Throughput: throughput, Ready: p.ready, Starting: len(p.starting)}
		var d autoscale.Decision
		if d, memory = autoscale.Decide(settings, memory, seen, time.Unix(int64(p.tick), 0)); d.Replicas > p.supply() {
			p.order(d.Replicas - p.supply())
		} else {
			p.cancel(p.supply() - d.Replicas)
		}
	}
}

// replicasFor divides whole requests among replicas, within the pool's bounds.
func replicasFor(requests, each float64) int {
	return min(max(int(math.Ceil(math.Floor(requests)/each)), least), most)
}

// naive follows the queue at once, and forgets the replicas that are on their way.
func naive() func(*pool) {
	return func(p *pool) {
		wanted := replicasFor(p.waiting, waitingEach)
		p.order(min(wanted-p.ready, most-p.supply()))
		p.ready = min(p.ready, wanted)
	}
}

// damped takes the larger of the queue's and a smoothed rate's wish, moves two replicas at a time, and
// waits a whole window before each step down.
func damped() func(*pool) {
	const step, smoothing, headroom = 2, 0.3, 0.8
	rate, lowSince := float64(calm), 0
	return func(p *pool) {
		rate = smoothing*p.arrived + (1-smoothing)*rate
		wanted := max(replicasFor(p.waiting, waitingEach), replicasFor(rate, throughput*headroom))
		if wanted >= p.ready {
			p.order(min(wanted-p.supply(), step))
			lowSince = p.tick + 1
		} else if p.tick+1-lowSince == windowTicks {
			p.ready, lowSince = max(wanted, p.ready-step), p.tick+1
		}
	}
}
