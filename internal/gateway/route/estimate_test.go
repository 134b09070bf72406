package route

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"saltgate/internal/domain/infer"
)

const (
	// The prompt of these tests has 20,000 tokens, of four bytes each.
	longBytes, longTokens = 80_000, 20_000
	missTime, hitTime     = 2 * time.Second, 50 * time.Millisecond
)

// bench is an estimator with a clock, as one tenant sees one replica.
type bench struct {
	*Estimator
	now             time.Time
	tenant, replica string
}

func newBench() *bench {
	return &bench{Estimator: NewEstimator(), now: time.Unix(1e9, 0), tenant: "t", replica: "r"}
}

func (b *bench) begin(work Work, tokens int64) *Prefill {
	dispatch := Dispatch{Work: work, Tenant: b.tenant, Replica: b.replica, MostTokens: tokens, Estimable: true}
	return b.Begin(dispatch, b.now)
}

func (b *bench) answer(p *Prefill, wait time.Duration) *Prefill {
	b.now = b.now.Add(wait)
	p.FirstToken(b.now)
	return p
}

func (b *bench) complete(work Work, tokens, cached int64, wait time.Duration) {
	p := b.answer(b.begin(work, tokens), wait)
	p.Completed(tokens, cached, b.now)
	p.End(b.now)
}

// cancel returns the estimate for a request that ends after its first token.
func (b *bench) cancel(work Work, tokens int64, wait time.Duration) int {
	p := b.answer(b.begin(work, tokens), wait)
	defer p.End(b.now)
	return int(p.Cached(tokens))
}

func firstTurn(seed int) Work { return chat(1, "Be brief.", text(seed, longBytes)) }
func nextTurn(seed int) Work  { return chat(1, "Be brief.", text(seed, longBytes), "Done.", "Go on.") }

func afterFirstTurn() *bench {
	b := newBench()
	b.complete(firstTurn(1), longTokens, 0, missTime)
	return b
}

func TestSecondTurnIsEstimatedInWholeBlocks(t *testing.T) {
	b := afterFirstTurn()
	equal(t, "the estimate before any hit", b.cancel(nextTurn(1), longTokens+20, hitTime), 19_968)
	b.complete(chat(2, "", "a probe"), 200, 144, hitTime)
	b.complete(chat(2, "", "a probe"), 200, 96, hitTime)
	equal(t, "the estimate in blocks of 48", b.cancel(nextTurn(1), longTokens+20, hitTime), 416*48)
	equal(t, "that of a prompt of 400 blocks", b.cancel(nextTurn(1), 400*48, hitTime), 399*48)
}

func TestBlockIsLearntFromHits(t *testing.T) {
	for _, c := range []struct{ hits, want []int64 }{
		{nil, []int64{1999, 1792}},
		{[]int64{0, 22_400}, []int64{1999, 1920}},
		{[]int64{22_400, 22_416}, []int64{1999, 1984}},
		{[]int64{2112, 2640}, []int64{1999, 1584}},
	} {
		var block blockSize
		for _, hit := range c.hits {
			block = block.with(hit)
		}
		equal(t, fmt.Sprint("the floor after ", c.hits), block.floor(c.want[0]), c.want[1])
	}
}

func TestPromptsThatPartInsideAMessageShareWhatCameBefore(t *testing.T) {
	document := text(1, longBytes)
	raw := func(text string) Work {
		req := &infer.Request{Kind: infer.Completion, N: 1, Prompts: []infer.Prompt{{Text: text}}}
		return Work{Salt: saltOf(1), Request: req}
	}
	for name, work := range map[string]func(string) Work{
		"a chat":       func(text string) Work { return chat(1, "", text) },
		"a completion": raw,
	} {
		b := newBench()
		b.complete(work(document+"Who?"), longTokens+1, 0, missTime)
		estimate := b.cancel(work(document+text(2, 2000)), longTokens+500, hitTime)
		between(t, "the estimate of "+name, estimate, longTokens-2*256, longTokens)
	}
}

func TestDenseEndingIsNotPassedOffAsPartOfASparsePrefix(t *testing.T) {
	// The blanks are 1,000 tokens, and each byte of an ending is one.
	blanks := strings.Repeat(" ", 100_000)
	b := newBench()
	b.complete(chat(1, blanks, text(1, 10_000)), 11_000, 0, missTime)
	between(t, "the estimate", b.cancel(chat(1, blanks, text(2, 10_000)), 11_000, hitTime), 768, 1000)
}

func TestOnlyACompletedPrefixOnThatReplicaCounts(t *testing.T) {
	b := afterFirstTurn()
	for range 2 {
		equal(t, "the estimate of a fresh prompt", b.cancel(nextTurn(2), longTokens, hitTime), 0)
	}
	b.replica = "other"
	b.complete(firstTurn(3), longTokens, 0, missTime)
	equal(t, "the estimate on another replica", b.cancel(nextTurn(1), longTokens, hitTime), 0)
}

func TestCancelledHitsDoNotKeepAPrefixAlive(t *testing.T) {
	b := afterFirstTurn()
	b.now = b.now.Add(prefixLife - time.Minute)
	equal(t, "the estimate in time", b.cancel(nextTurn(1), longTokens+20, hitTime), 19_968)
	b.now = b.now.Add(time.Minute)
	equal(t, "the estimate too late", b.cancel(nextTurn(1), longTokens+20, hitTime), 0)
}

func TestWhatChangesTheRenderedPromptIsNoHit(t *testing.T) {
	image := []infer.Part{{Image: &infer.Image{Data: []byte("x")}}, {Text: "Be brief."}}
	for name, change := range map[string]func(*Work){
		"trust group":   func(w *Work) { w.Salt = saltOf(2) },
		"adapter":       func(w *Work) { w.Adapter = "a" },
		"revision":      func(w *Work) { w.Revision = 2 },
		"effort":        func(w *Work) { w.Request.ReasoningEffort = "high" },
		"template flag": func(w *Work) { w.Request.SetThinking(false) },
		"tool":          func(w *Work) { w.Request.Tools = []infer.Tool{{Name: "f"}} },
		"tool choice":   func(w *Work) { w.Request.ToolChoice.Mode = "none" },
		"format":        func(w *Work) { w.Request.Format.Type = "json_object" },
		"name":          func(w *Work) { w.Request.Messages[0].Name = "n" },
		"reasoning":     func(w *Work) { w.Request.Messages[0].Reasoning = "r" },
		"tool call id":  func(w *Work) { w.Request.Messages[0].ToolCallID = "c" },
		"image":         func(w *Work) { w.Request.Messages[0].Parts = image },
	} {
		work := nextTurn(1)
		change(&work)
		equal(t, "the estimate with another "+name, afterFirstTurn().cancel(work, longTokens+20, hitTime), 0)
	}
}

func TestFirstTokenMustComeAsSoonAsAHitWould(t *testing.T) {
	timed := speed{}.with(timing{wait: missTime, prompt: longTokens, plain: true})
	for _, c := range []struct {
		name           string
		speed          speed
		wait           time.Duration
		prompt, prefix int64
		hit            bool
	}{
		{"a hit", timed, hitTime, longTokens, 19_900, true},
		{"a hit with a long new message", timed, 1100 * time.Millisecond, 30_000, longTokens, true},
		{"a miss", timed, missTime, longTokens, 19_900, false},
		{"a prefix that is half evicted", timed, missTime / 2, longTokens, 19_900, false},
		{"a short prefix and a lucky miss", timed, missTime * 8 / 10, longTokens, 2000, false},
		{"a replica that has not been timed", speed{}, time.Microsecond, longTokens, 19_900, false},
	} {
		equal(t, c.name, c.speed.hit(c.wait, c.prompt, c.prefix), c.hit)
	}
}

func TestHeldOutputCountsAgainstTheDiscountBothWays(t *testing.T) {
	b := newBench()
	held := b.begin(firstTurn(1), longTokens)
	held.FirstFrame(b.now.Add(missTime))
	b.answer(held, 20*missTime).Completed(longTokens, 0, b.now)

	evicted := b.begin(nextTurn(1), longTokens)
	evicted.FirstFrame(b.now.Add(hitTime))
	equal(t, "the estimate before the first token", evicted.Cached(longTokens), 0)
	equal(t, "the estimate after it", b.answer(evicted, missTime).Cached(longTokens), 0)
}

func TestSlowedRequestsDoNotMakeAMissLookLikeAHit(t *testing.T) {
	const slow = 20 * missTime
	for name, poison := range map[string]func(*bench){
		"after one honest timing": func(b *bench) {
			b.complete(firstTurn(2), longTokens, 0, missTime)
			b.now = b.now.Add(time.Hour)
			for range 100 {
				b.complete(firstTurn(1), longTokens, 0, slow)
			}
		},
		"behind other prompts": func(b *bench) {
			b.begin(firstTurn(2), 19*longTokens)
			b.complete(firstTurn(1), longTokens, 0, slow)
		},
		"behind abandoned prompts": func(b *bench) {
			b.begin(firstTurn(2), 19*longTokens).End(b.now)
			b.complete(firstTurn(1), longTokens, 0, slow)
		},
		"overtaken by other prompts": func(b *bench) {
			p := b.begin(firstTurn(1), longTokens)
			b.answer(b.begin(firstTurn(2), 19*longTokens), slow-missTime)
			b.answer(p, missTime).Completed(longTokens, 0, b.now)
		},
		"by a grammar": func(b *bench) {
			work := firstTurn(2)
			work.Request.Format.Type = "json_schema"
			b.complete(work, longTokens, 0, slow)
			b.complete(firstTurn(1), longTokens, longTokens-16, hitTime)
		},
		"by a long cached part": func(b *bench) {
			b.complete(firstTurn(1), longTokens, longTokens-512, missTime)
		},
		"by overhead": func(b *bench) {
			b.complete(chat(1, "", text(2, 1200)), 300, 0, missTime/4)
			b.complete(firstTurn(1), longTokens, longTokens-16, hitTime)
		},
	} {
		b := newBench()
		poison(b)
		equal(t, "a miss's estimate, with timings slowed "+name, b.cancel(nextTurn(1), longTokens, missTime), 0)
	}
}

func TestMissThatSharedTheReplicaStillShowsAHit(t *testing.T) {
	b := newBench()
	other := b.begin(firstTurn(2), longTokens)
	p := b.begin(firstTurn(1), longTokens)
	b.answer(other, missTime)
	b.answer(p, missTime).Completed(longTokens, 0, b.now)
	equal(t, "the estimate", b.cancel(nextTurn(1), longTokens+20, hitTime), 19_968)
}

func TestFloodOfOneTenantLeavesAnothersHistory(t *testing.T) {
	b := afterFirstTurn()
	b.history.limit, b.tenant = 200, "flood"
	for seed := range 500 {
		b.complete(chat(2+seed, "", text(seed, 4000)), 1000, 0, missTime/20)
		between(t, "the history's size", b.history.size, 1, 200)
	}
	b.tenant = "t"
	equal(t, "the estimate", b.cancel(nextTurn(1), longTokens+20, hitTime), 19_968)
}

func TestIdleStateIsFreed(t *testing.T) {
	b := afterFirstTurn()
	b.replica = "other"
	for range 2 {
		b.now = b.now.Add(speedLife)
		b.cancel(hi(1), 1, hitTime)
	}
	equal(t, "the history's size", b.history.size, 0)
	equal(t, "its tenants", len(b.history.tenants), 0)
	equal(t, "the replicas", len(b.replicas), 1)
}

func BenchmarkEstimatedTurn(b *testing.B) {
	estimator, work := newBench(), nextTurn(1)
	b.Run("digest", func(b *testing.B) {
		for b.Loop() {
			work.Digested()
		}
	})
	b.Run("estimator", func(b *testing.B) {
		digested := work.Digested()
		for b.Loop() {
			estimator.complete(digested, longTokens, 19_968, hitTime)
		}
	})
}
