package isolation

import (
	"math/rand/v2"
	"testing"
)

func trial(other, repeat int64) Trial {
	reading := func(prompt, cached int64) Reading {
		if cached < 0 {
			return Reading{Prompt: prompt}
		}
		return Reading{prompt, &cached}
	}
	return Trial{
		Half:       reading(95, min(other, 0)),
		First:      reading(160, min(other, 0)),
		Opening:    reading(31, 0),
		Other:      reading(95, other),
		HalfRepeat: reading(95, min(repeat, 80)),
		Repeat:     reading(160, repeat),
	}
}

func withHalfRepeat(t Trial, cached int64) Trial {
	t.HalfRepeat.Cached = &cached
	return t
}

func TestVerdictNeedsBothAHitAndAMiss(t *testing.T) {
	const absent = -1
	salted, off, llama := Cache{BlockSize: 16}, Cache{BlockSize: 16, Off: true}, Cache{BlockSize: 1, Off: true, Unsalted: true}
	for name, c := range map[string]struct {
		trial Trial
		cache Cache
		state State
		doubt Doubt
	}{
		"own hit, other's miss":            {trial(0, 144), salted, Proven, ""},
		"a miss that is left out":          {trial(absent, 144), salted, Proven, ""},
		"other hits only the opening":      {trial(16, 144), salted, Proven, ""},
		"other hits past the opening":      {trial(32, 144), salted, Leaking, ""},
		"a leak, and then an eviction":     {trial(80, 0), salted, Leaking, ""},
		"a leak with caching said off":     {trial(80, 144), off, Leaking, ""},
		"evicted":                          {trial(0, 0), salted, Unknown, NoHit},
		"a hit no longer than B's prompt":  {trial(0, 80), salted, Unknown, NoHit},
		"no counts":                        {trial(absent, absent), salted, Unknown, Blind},
		"blocks too large for B's prompt":  {withHalfRepeat(trial(0, 128), 0), salted, Unknown, TooShort},
		"caching off":                      {trial(0, 0), off, NoReuse, ""},
		"caching off, and so no counts":    {trial(absent, absent), off, NoReuse, ""},
		"llama.cpp that obeys":             {trial(0, 0), llama, NoReuse, ""},
		"llama.cpp that reuses anything":   {trial(0, 159), llama, Leaking, ""},
		"llama.cpp that gives no evidence": {trial(absent, absent), llama, Unknown, Blind},
	} {
		if state, doubt := c.trial.Judge(c.cache); state != c.state || doubt != c.doubt {
			t.Errorf("%s: got %s (%s), want %s (%s)", name, state, doubt, c.state, c.doubt)
		}
	}
}

func TestLeakingEngineIsNeverProvenAndASaltedOneNeverLeaking(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 50_000 {
		block, opening, closing, half := 1+random.Int64N(64), random.Int64N(300), random.Int64N(64), 1+random.Int64N(200)
		blocks := func(tokens int64) *int64 { return new(tokens / block * block) }
		trial := Trial{
			Opening: Reading{Prompt: opening + 1 + closing},
			Other:   Reading{Prompt: opening + half + closing},
			Repeat:  Reading{opening + 2*half + closing, blocks(opening + 2*half + closing - 1)},
		}
		// Whatever the engine says of its block, B finds what A does.
		trial.Other.Cached = blocks(opening + half + closing - 1)
		trial.HalfRepeat.Cached = trial.Other.Cached
		if state, _ := trial.Judge(Cache{BlockSize: 1}); state == Proven {
			t.Fatalf("a leak of %d tokens passed: block %d, opening %d, closing %d, half %d", *trial.Other.Cached, block, opening, closing, half)
		}
		trial.Other.Cached = blocks(opening)
		if state, _ := trial.Judge(Cache{BlockSize: block}); state == Leaking {
			t.Fatalf("a hit on the opening failed: block %d, opening %d", block, opening)
		}
	}
}

func TestOnlyAVerdictOrLastingBlindnessChangesAReplicasState(t *testing.T) {
	state, blind := Unknown, 0
	for i, step := range []struct {
		verdict State
		doubt   Doubt
		want    State
	}{
		{Unknown, NoHit, Unknown}, {Proven, "", Proven},
		{Unknown, NoHit, Proven}, {Unknown, NoHit, Proven}, {Unknown, Unreached, Proven}, {Unknown, NoHit, Proven},
		{Leaking, "", Leaking}, {Unknown, Blind, Leaking}, {Unknown, Blind, Leaking}, {Unknown, Blind, Leaking}, {Proven, "", Proven},
		{Unknown, Blind, Proven}, {Unknown, Blind, Proven}, {Unknown, Blind, Unknown},
	} {
		if state, blind = (Evidence{Verdict: step.verdict, Doubt: step.doubt}).Update(state, blind); state != step.want {
			t.Fatalf("after step %d the state is %s, want %s", i, state, step.want)
		}
	}
}
