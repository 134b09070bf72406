package isolation

import (
	"fmt"
	"testing"
)

func TestHitIsUnearnedBeyondWhatItsGroupHasSent(t *testing.T) {
	const opening = 300
	type request struct{ prompt, output int64 }
	for name, c := range map[string]struct {
		earlier  []request
		hit      Hit
		unearned bool
	}{
		"a first request":               {nil, Hit{Prompt: 30, Cached: 16}, true},
		"longer than any before":        {[]request{{100, 20}}, Hit{Prompt: 1000, Cached: 128, Known: 1}, true},
		"a repeat":                      {[]request{{1000, 20}}, Hit{Prompt: 1000, Cached: 992, Known: 0.95}, false},
		"the next turn, with a reply":   {[]request{{100, 5000}}, Hit{Prompt: 5200, Cached: 5088, Known: 0.02}, false},
		"only the template's opening":   {[]request{{1000, 20}}, Hit{Prompt: 400, Cached: 288}, false},
		"a prompt that it never sent":   {[]request{{9000, 20}}, Hit{Prompt: 1215, Cached: 1024}, true},
		"far past the part that it did": {[]request{{9000, 20}}, Hit{Prompt: 8000, Cached: 7000, Known: 0.5}, true},
	} {
		var footprints Footprints
		visitor := Visitor{Group: "g", Replica: "r"}
		footprints.Begin(Visitor{Group: "other", Replica: "r"}, 1e6).End(1e6, 1e6)
		for _, r := range c.earlier {
			footprints.Begin(visitor, r.prompt).End(r.prompt, r.output)
		}
		allowance := footprints.Begin(visitor, c.hit.Prompt).End(c.hit.Prompt, 1)
		if got := allowance.Exceeded(c.hit, func() int64 { return opening }); got != c.unearned {
			t.Errorf("%s: unearned is %t", name, got)
		}
	}
}

func TestRequestsThatRunTogetherMayHitEachOther(t *testing.T) {
	var footprints Footprints
	first, second := footprints.Begin(Visitor{}, 1000), footprints.Begin(Visitor{}, 1000)
	for _, visit := range []Visit{second, first} {
		if visit.End(1000, 1).Exceeded(Hit{Prompt: 1000, Cached: 992, Known: 1}, nil) {
			t.Error("a hit on the other's prompt is unearned")
		}
	}
}

func TestFootprintsAreBoundedAndKeepTheActiveGroups(t *testing.T) {
	var footprints Footprints
	for i := range 3 * maxFootprints {
		footprints.Begin(Visitor{Group: fmt.Sprint(i)}, 1).End(1, 1)
		if allowance := footprints.Begin(Visitor{Group: "active"}, 9).End(9, 0); i > 0 && allowance.longest != 9 {
			t.Fatalf("after %d groups the active one is forgotten", i)
		}
	}
	if kept := len(footprints.newer) + len(footprints.older); kept > 2*maxFootprints {
		t.Errorf("%d are kept", kept)
	}
}
