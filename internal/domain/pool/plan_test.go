package pool

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// members reads a letter for each: the first of its state, in upper case if its profile is current.
func members(letters string) (list []Member) {
	states := map[string]State{"s": Starting, "r": Ready, "u": Unhealthy, "d": Draining}
	for i, letter := range strings.Split(letters, "") {
		lower := strings.ToLower(letter)
		list = append(list, Member{ID: fmt.Sprint(i), State: states[lower], Current: letter != lower})
	}
	return list
}

func TestNextStep(t *testing.T) {
	for _, c := range []struct {
		name, members string
		want          int
		inPlace       bool
		plan          Plan
	}{
		{"an empty pool starts all at once", "", 3, false, Plan{Start: 3}},
		{"a starting replica counts", "RS", 2, false, Plan{}},
		{"a draining one does not", "RD", 2, false, Plan{Start: 1}},
		{"a surplus is the idle and then the newest", "SRRR", 2, false, Plan{Drain: []string{"3", "0"}}},
		{"a roll adds one", "rr", 2, false, Plan{Start: 1}},
		{"and waits for it", "rrS", 2, false, Plan{}},
		{"and then gives up the oldest", "rrR", 2, false, Plan{Start: 1, Drain: []string{"0"}}},
		{"an outdated replica that serves nobody goes at once", "rs", 1, false, Plan{Start: 1, Drain: []string{"1"}}},
		{"without room one makes way", "rr", 2, true, Plan{Start: 2, Drain: []string{"0"}}},
		{"but not while another does", "dr", 2, true, Plan{Start: 2}},
		{"a deleted pool drains", "rR", 0, false, Plan{Drain: []string{"1", "0"}}},
	} {
		if plan := NextStep(members(c.members), c.want, c.inPlace); !reflect.DeepEqual(plan, c.plan) {
			t.Errorf("%s: got %+v, and wanted %+v", c.name, plan, c.plan)
		}
	}
}

func TestNextStepWithoutSurge(t *testing.T) {
	for letters, want := range map[string]Plan{
		"": {Start: 2}, "rr": {Start: 1, Drain: []string{"0"}}, "drS": {}, "rS": {}, "rR": {Start: 1, Drain: []string{"0"}}, "rrS": {Drain: []string{"2"}}, "RR": {},
	} {
		if plan := NextStepWithoutSurge(members(letters), 2); !reflect.DeepEqual(plan, want) {
			t.Errorf("%q: got %+v, and wanted %+v", letters, plan, want)
		}
	}
}

func count(list []Member, states ...State) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(m Member) bool { return !slices.Contains(states, m.State) }))
}

// A failure prints the seed that repeats it.
func TestAnyPoolReachesItsShapeWithoutLosingCapacity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := members(rapid.StringMatching("[srudSRUD]{0,8}").Draw(t, "members"))
		want := rapid.IntRange(0, 6).Draw(t, "want")
		room := max(want, len(list)) + rapid.IntRange(0, 2).Draw(t, "spare room")
		for step, noRoom := 0, false; ; step++ {
			plan := NextStep(list, want, noRoom)
			ready, floor := count(list, Ready), want
			if noRoom {
				floor = min(want, ready) - 1
			}
			for _, id := range plan.Drain {
				member := &list[slices.IndexFunc(list, func(m Member) bool { return m.ID == id })]
				if member.State == Draining {
					t.Fatalf("%s is drained twice", id)
				}
				member.State = Draining
			}
			if left := count(list, Ready); left < min(ready, floor) {
				t.Fatalf("%+v leaves %d of %d ready", plan, left, ready)
			}
			if plan.Start < 0 || plan.Start > 0 && count(list, Starting, Ready, Unhealthy)+plan.Start > want+1 {
				t.Fatalf("%+v goes more than one over, from %+v", plan, list)
			}
			started := min(plan.Start, room-len(list))
			for i := range started {
				list = append(list, Member{ID: fmt.Sprint(step, "-", i), State: Starting, Current: true})
			}
			noRoom = started < plan.Start

			// One engine, any, gets to the end of its start or its drain.
			var moving []int
			for i, member := range list {
				if member.State != Ready {
					moving = append(moving, i)
				}
			}
			if len(moving) == 0 && len(list) == want && !slices.ContainsFunc(list, func(m Member) bool { return !m.Current }) {
				break
			}
			if step > 60 {
				t.Fatalf("stuck at %+v", list)
			}
			if len(moving) == 0 {
				continue
			}
			if i := rapid.SampledFrom(moving).Draw(t, "next"); list[i].State == Draining {
				list = slices.Delete(list, i, i+1)
			} else {
				list[i].State = Ready
			}
		}
		if plan := NextStep(list, want, false); plan.Start != 0 || plan.Drain != nil {
			t.Fatalf("a pool in shape gets %+v", plan)
		}
	})
}
