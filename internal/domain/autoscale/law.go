// Package autoscale decides how many replicas a pool should have, from the work that is offered to it.
// It imports nothing else of Saltgate, and does no I/O.
package autoscale

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// utilisation leaves room for arrivals to vary between two decisions.
	utilisation = 0.8
	// The queue rule overshoots, so it moves by no more than dampedStep at a time.
	dampedStep, defaultTargetWaiting = 2, 5
	// maxGrace bounds how long an idle replica keeps hardware that another pool waits for.
	maxGrace = 30 * time.Second
)

// Settings are a pool's bounds and pace.
type Settings struct {
	Min, Max int
	// Step is the most replicas that one decision adds. Zero is no cap.
	Step int
	// Lead is how long a replica takes to start, and so how soon a backlog is worth clearing.
	Lead time.Duration
	// Window is how long demand must stay low before replicas are given up.
	Window time.Duration
	// TargetWaiting is the queue for each replica that the queue rule aims at. It is 5 by default.
	TargetWaiting int
}

// Inputs are what is known of a pool at one moment. Work is in any one unit, such as tokens.
type Inputs struct {
	Requests int64   `json:"requests" doc:"Arrived since the last decision."`
	Rate     float64 `json:"rate" doc:"Work offered each second, whether it was served, queued or shed."`
	Backlog  float64 `json:"backlog" doc:"Work that waits."`
	Waiting  int     `json:"waiting" doc:"Requests that wait, at gateways or in engines."`
	Occupied float64 `json:"occupied" doc:"The replicas that running requests would fill."`
	Batches  float64 `json:"batches" doc:"The replicas with which batches meet their deadlines."`

	Throughput float64 `json:"throughput" doc:"The work that one replica does in a second; 0 until that has been measured."`
	Ready      int     `json:"ready"`
	Starting   int     `json:"starting"`
	Pressure   bool    `json:"pressure" doc:"The KV cache is past its watermark, or an engine preempts."`
	Missing    string  `json:"missing" doc:"A metric that could not be read."`
}

// Decision is the number of replicas to have, starting ones included.
type Decision struct {
	Replicas int    `json:"replicas"`
	Wish     int    `json:"wish" doc:"What the present demand alone asks for."`
	Reason   string `json:"reason"`
}

// Record is a decision with what it was made from. It stands until the next: one that would repeat it is not kept.
type Record struct {
	At time.Time `json:"at"`
	Decision
	Inputs Inputs `json:"inputs"`
}

// Memory is what one decision passes to the next. The zero value is that of a new controller.
type Memory struct {
	// wishes are the highs of the window: each is later and lower than the one before.
	wishes []wish
	// pastRate is the rate averaged with the lead as its time constant, so on a slope it is the rate of one lead ago.
	pastRate float64
	ratedAt  time.Time
}

type wish struct {
	at       time.Time
	replicas int
}

// remember returns the memory with a wish added, and without what can no longer be the highest.
func (m Memory) remember(latest wish, window time.Duration) Memory {
	m.wishes = append(slices.DeleteFunc(slices.Clone(m.wishes), func(w wish) bool {
		return w.replicas <= latest.replicas || latest.at.Sub(w.at) >= window
	}), latest)
	return m
}

// average returns the memory with a rate folded into pastRate.
func (m Memory) average(rate float64, lead time.Duration, now time.Time) Memory {
	if m.ratedAt.IsZero() {
		m.pastRate = rate
	} else {
		weight := min(max(now.Sub(m.ratedAt).Seconds()/max(lead.Seconds(), 1), 0), 1)
		m.pastRate += weight * (rate - m.pastRate)
	}
	m.ratedAt = now
	return m
}

// Decide rises at once, and falls to the highest wish of the window.
func Decide(s Settings, m Memory, in Inputs, now time.Time) (Decision, Memory) {
	supply := in.Ready + in.Starting
	rise := 0.0
	if in.Missing == "" { // a part of the rate would look like a fall, and its return like a rise
		m = m.average(in.Rate, s.Lead, now)
		rise = in.Rate - m.pastRate
	}
	wanted, why := s.demand(in, rise)
	if filled := ceiling(in.Occupied); filled > wanted {
		wanted, why = filled, fmt.Sprintf("running requests fill %d", filled)
	}
	if needed := ceiling(in.Batches); needed > wanted {
		wanted, why = needed, fmt.Sprintf("batches need %d to end in time", needed)
	}
	if in.Ready == 0 && (wanted > 0 || in.Requests > 0) {
		// The first replica fetches the weights for all, and shows that they load.
		wanted, why = max(1, min(wanted, supply)), "requests have come, and no replica is ready"
	} else if wanted == 0 && in.Requests > 0 {
		wanted = 1
	}
	if in.Pressure && in.Ready+1 > wanted { // one that is starting is already the answer to it
		wanted, why = in.Ready+1, "an engine's KV cache is under pressure"
	}
	d := Decision{Wish: min(max(wanted, s.Min), s.Max)}

	// What was not seen counts as a need for all that there is: neither a new controller nor a
	// blind one can know that demand has been low for a whole window.
	remembered := d.Wish
	if m.wishes == nil || in.Missing != "" {
		remembered = max(remembered, supply)
	}
	m = m.remember(wish{now, remembered}, s.Window)
	highest := min(m.wishes[0].replicas, s.Max)

	switch {
	case d.Wish > supply:
		step := cmp.Or(s.Step, math.MaxInt)
		if in.Throughput == 0 {
			step = min(step, dampedStep)
		}
		d.Replicas = max(supply+min(d.Wish-supply, step), s.Min)
		d.Reason = fmt.Sprintf("up from %d to %d: %s", supply, d.Replicas, why)
	case highest < supply:
		d.Replicas, d.Reason = highest, fmt.Sprintf("down from %d to %d: no more were needed for %s", supply, highest, s.Window)
	case in.Missing != "":
		d.Replicas, d.Reason = supply, fmt.Sprintf("holding at %d: %s is missing", supply, in.Missing)
	default:
		d.Replicas, d.Reason = supply, fmt.Sprintf("holding at %d: %s", supply, why)
	}
	return d, m
}

// Yield gives up one of a pool's replicas before its window is over, for another pool that has no room.
// It reports false if all of them were needed within the time that one takes to start.
func Yield(s Settings, m Memory, supply int, to string, now time.Time) (Decision, Memory, bool) {
	recent := slices.IndexFunc(m.wishes, func(w wish) bool { return now.Sub(w.at) < min(s.Lead, maxGrace) })
	if recent < 0 {
		recent = len(m.wishes) - 1
	}
	if recent < 0 || max(m.wishes[recent].replicas, s.Min) >= supply {
		return Decision{}, m, false
	}
	kept := m
	kept.wishes = append([]wish{{m.wishes[0].at, supply - 1}}, m.wishes[recent:]...)
	reason := fmt.Sprintf("down from %d to %d: pool %s needs the hardware", supply, supply-1, to)
	return Decision{Replicas: supply - 1, Wish: m.wishes[recent].replicas, Reason: reason}, kept, true
}

// drainSeconds is how soon a backlog should be cleared once the new replicas serve. They are paid for through
// the window anyway, so a long lead is cut to half of that; the floor keeps a short window from ordering a crowd.
func (s Settings) drainSeconds() float64 {
	return max(min(s.Lead, s.Window/2), s.Lead/3, time.Second).Seconds()
}

// demand takes how far the rate has risen over the last lead.
func (s Settings) demand(in Inputs, rise float64) (replicas int, why string) {
	if in.Throughput == 0 {
		replicas = ceiling(float64(in.Waiting) / float64(cmp.Or(s.TargetWaiting, defaultTargetWaiting)))
		if in.Rate > 0 {
			replicas = max(replicas, 1)
		}
		return replicas, fmt.Sprintf("%d requests wait, and no throughput has been measured", in.Waiting)
	}
	// A replica ordered now meets the rate of one lead from now. A rise counts only once work waits:
	// until then the headroom has absorbed it, and following it would amplify noise.
	expected, rising := in.Rate, ""
	if in.Backlog > 0 && rise > 0 {
		expected += rise
		rising = fmt.Sprintf(", heading for %.0f,", expected)
	}
	replicas = ceiling((expected/utilisation + in.Backlog/s.drainSeconds()) / in.Throughput)
	return replicas, fmt.Sprintf("%.0f offered each second%s and %.0f waiting need %d at %.0f each", in.Rate, rising, in.Backlog, replicas, in.Throughput)
}

func ceiling(replicas float64) int { return int(math.Ceil(min(replicas, math.MaxInt32))) }
