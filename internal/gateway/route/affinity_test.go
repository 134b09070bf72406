package route

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/domain/infer"
)

func TestSmallTrustGroupsEachKeepToOneReplica(t *testing.T) {
	r, pool, homes, counts := New(), poolOf(8, 64), map[int]int{}, make([]int, 8)
	for i := range 2000 {
		group := i % 400
		chosen := serve(r, chat(group, text(0, 4000), text(i, 1000)), pool)
		if i == group {
			homes[group] = chosen
			counts[chosen]++
		}
		equal(t, "the group's replica", chosen, homes[group])
	}
	between(t, "the groups on the busiest replica", slices.Max(counts), 50, 75)
}

func TestBusyKeySpreadsItsConversationsAndGatewaysAgreeOnEach(t *testing.T) {
	a, b, pool, counts := New(), New(), poolOf(8, 64), make([]int, 8)
	system := text(-1, 3000)
	for i := range trafficWindow {
		serve([]*Router{a, b}[i%2], chat(0, system, text(1000+i, 100)), pool)
	}
	for i := range 400 {
		first := serve(a, chat(0, system, text(i, 100)), pool)
		equal(t, "the next turn's replica", serve(b, chat(0, system, text(i, 100), "Yes.", "Why?"), pool), first)
		counts[first]++
	}
	between(t, "the conversations on the busiest replica", slices.Max(counts), 50, 75)
}

func TestChoicesAreTheSameInEveryProcessAndForAnyOrderOfReplicas(t *testing.T) {
	pool, reversed := poolOf(8, 64), poolOf(8, 64)
	slices.Reverse(reversed)
	var got string
	for group := range 16 {
		id := pool[serve(New(), hi(group), pool)].ID
		equal(t, "the choice from a reversed list", reversed[serve(New(), hi(group), reversed)].ID, id)
		got += id
	}
	// Gateways of two versions run side by side during an upgrade, so a change here costs hits.
	equal(t, "the choices", got, "r4r7r2r4r7r5r7r5r6r1r6r3r4r2r0r2")
}

func TestReplacingOneOfEightReplicasMovesLittleMoreThanItsShare(t *testing.T) {
	r, before, after := New(), poolOf(8, 64), poolOf(8, 64)
	after[3].ID = "new"
	var moved, movedWithoutIndex int
	for group := range 1600 {
		work := chat(group, text(group, 1000), "hi")
		was := before[serve(r, work, before)].ID
		if after[serve(r, work, after)].ID != was {
			equal(t, "the replica that a group left", was, "r3")
			moved++
		}
		if id := after[serve(New(), work, after)].ID; id != was {
			equal(t, "the move is from the old replica or to the new", was == "r3" || id == "new", true)
			movedWithoutIndex++
		}
	}
	between(t, "the groups that moved", moved, 160, 240)
	between(t, "the groups that a new gateway moves", movedWithoutIndex, 160, 400)
}

func TestPrefixIsFollowedToTheReplicaThatServedIt(t *testing.T) {
	ids := func(n int) []int32 { return slices.Repeat([]int32{7}, n) }
	completion := func(p infer.Prompt) Work {
		return Work{Salt: saltOf(0), Request: &infer.Request{Kind: infer.Completion, N: 1, Prompts: []infer.Prompt{p}}}
	}
	for name, works := range map[string][2]Work{
		"chat": {chat(0, text(0, 2000), "one"), chat(0, text(0, 2000), "two")},
		"text": {completion(infer.Prompt{Text: text(0, 2000)}), completion(infer.Prompt{Text: text(0, 3000)})},
		"ids":  {completion(infer.Prompt{Tokens: ids(500)}), completion(infer.Prompt{Tokens: ids(700)})},
	} {
		pool := poolOf(8, 64)
		for i := range pool {
			r := New()
			serve(r, works[0], pool[i:i+1])
			equal(t, "the replica for "+name, serve(r, works[1], pool), i)
		}
	}
}

func TestOneTrustGroupsPromptsAndHintsDoNotSteerAnothers(t *testing.T) {
	pool, homes := poolOf(8, 64), map[int]bool{}
	for _, hint := range []string{"", "shared"} {
		clear(homes)
		for group := 1; group < 100; group++ {
			r, theirs, mine := New(), chat(0, "", text(0, 4000)), chat(group, "", text(0, 4000))
			theirs.Request.CacheHint, mine.Request.CacheHint = hint, hint
			serve(r, theirs, pool)
			home := serve(New(), mine, pool)
			equal(t, "the replica", serve(r, mine, pool), home)
			homes[home] = true
		}
		equal(t, "the replicas in use", len(homes), 8)
	}
}

func TestRequestsWithOneHintMeetAndOtherHintsSpread(t *testing.T) {
	r, pool, homes := New(), poolOf(8, 64), map[int]bool{}
	for i := range 100 {
		first, second := chat(0, text(-1, 4000), "hi"), chat(0, "", text(i, 500))
		first.Request.CacheHint, second.Request.CacheHint = fmt.Sprint(i), fmt.Sprint(i)
		home := serve(r, first, pool)
		equal(t, "the replica on another gateway", serve(New(), second, pool), home)
		homes[home] = true
	}
	equal(t, "the replicas in use", len(homes), 8)
}

func TestIndexIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	r, pool := New(), poolOf(1, 64)
	kept, dropped := chat(0, text(-1, 4000)), chat(0, text(-2, 4000))
	serve(r, dropped, pool)
	x := &r.replicas["r0"].index
	for i := range 4000 {
		if i%500 == 0 {
			serve(r, kept, pool)
		}
		serve(r, chat(0, text(i, 4000)), pool)
		between(t, "the marks", x.tenants[""].size(), 1, 2*generationMarks)
	}
	equal(t, "the match of a prompt in use", x.match(digest(kept)), 3840)
	equal(t, "the match of an old prompt", x.match(digest(dropped)), 0)
	between(t, "the marks of a huge prompt", len(digest(chat(0, text(0, 16<<20))).marks), 100, 200)
}

func TestFloodOfPromptsDoesNotPushASmallerTenantOutOfTheIndex(t *testing.T) {
	r, pool := New(), poolOf(1, 64)
	kept := as("quiet", chat(0, text(-1, 4000)))
	serve(r, kept, pool)
	x := &r.replicas["r0"].index
	for i := range 6000 {
		serve(r, as(fmt.Sprint("flood", i%3), chat(1, text(i, 4000))), pool)
		marks := 0
		for _, g := range x.tenants {
			marks += g.size()
		}
		between(t, "the marks", marks, 1, indexMarks)
	}
	equal(t, "the match of the quiet tenant's prompt", x.match(digest(kept)), 3840)
}

func TestReplicasThatAreGoneAreForgottenOnceIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pool := New(), poolOf(3, 64)
		serve(r, hi(0), pool)
		_, use := r.Acquire(hi(0), pool[1:2])
		time.Sleep(forgetAfter + time.Second)
		r.Report(nil)
		equal(t, "the replicas known", len(r.replicas), 1)
		equal(t, "the models known", len(r.models), 0)
		use.End(Served)
		time.Sleep(time.Minute)
		r.Report(nil)
		equal(t, "the replicas known", len(r.replicas), 0)
	})
}
