package pool

import (
	"cmp"
	"math"
	"slices"
)

// Member is what planning needs to know of a replica.
type Member struct {
	ID      string
	State   State
	Current bool  // runs the pool's present profile
	Load    *Load // nil if unknown
}

// worthier orders replicas by what their loss would cost: running work, then cache in use, then cache
// that may be used again. One that can't be read may be the busiest.
func worthier(a, b Member) int {
	unknown := &Load{Open: math.MaxInt}
	x, y := cmp.Or(a.Load, unknown), cmp.Or(b.Load, unknown)
	return cmp.Or(idle(a)-idle(b), cmp.Compare(y.Open, x.Open), cmp.Compare(y.KVUsage, x.KVUsage), cmp.Compare(y.Computed, x.Computed))
}

// Plan is the next step towards a pool's wanted shape.
type Plan struct {
	Start int
	Drain []string
}

// NextStep plans for want replicas of the present profile. It replaces outdated ones one at a time,
// and gives up a ready one only when enough others are ready. With inPlace there is no room for an
// extra engine, so an outdated one goes first. Members are listed oldest first.
func NextStep(members []Member, want int, inPlace bool) Plan {
	var plan Plan
	var current, outdated []Member
	ready, draining := 0, 0
	for _, member := range members {
		switch {
		case member.State == Draining:
			draining++
			continue
		case member.Current:
			current = append(current, member)
		case member.State == Ready:
			outdated = append(outdated, member)
		default:
			plan.Drain = append(plan.Drain, member.ID)
		}
		if member.State == Ready {
			ready++
		}
	}

	// A surplus is taken from those that serve nobody, then from the least worth, and then from the newest.
	slices.SortStableFunc(current, worthier)
	for _, member := range current[min(want, len(current)):] {
		plan.Drain = append(plan.Drain, member.ID)
		ready -= 1 - idle(member)
	}
	current = current[:min(want, len(current))]

	settled := draining+len(plan.Drain) == 0 && ready == len(current)+len(outdated)
	for len(outdated) > 0 && (ready > want || inPlace && settled) {
		plan.Drain = append(plan.Drain, outdated[0].ID)
		outdated, ready, settled = outdated[1:], ready-1, false
	}

	plan.Start = want - len(current)
	if len(outdated) > 0 {
		plan.Start = max(0, min(plan.Start, want+1-len(current)-len(outdated)))
	}
	return plan
}

// NextStepWithoutSurge is NextStep for a runtime that takes any number of engines and lets them wait
// for room, where there is to be none over the number wanted.
func NextStepWithoutSurge(members []Member, want int) Plan {
	plan := NextStep(members, want, true)
	staying := slices.DeleteFunc(slices.Clone(members), func(m Member) bool { return m.State == Draining || slices.Contains(plan.Drain, m.ID) })
	if waiting := slices.IndexFunc(staying, func(m Member) bool { return m.State != Ready }); waiting >= 0 && len(staying) > want {
		plan.Drain = append(plan.Drain, staying[waiting].ID) // a surge that has stalled
	}
	plan.Start = max(0, min(plan.Start, want-len(staying)))
	return plan
}

func idle(member Member) int {
	if member.State == Ready {
		return 0
	}
	return 1
}
