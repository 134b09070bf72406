package tokenizer

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"saltgate/internal/domain/infer"
)

func TestEveryFamilyEncodesAndCountsAsTheReferenceDoes(t *testing.T) {
	texts := readFixture[[]string](t, "texts")
	bound := mustLoad(t, LoadByteBound, Files{})
	for _, name := range familyNames(t) {
		t.Run(name, func(t *testing.T) {
			c, f := loadFamily(t, name)
			if c.VocabSize() != f.VocabSize {
				t.Errorf("VocabSize = %d, want %d", c.VocabSize(), f.VocabSize)
			}
			for i, text := range slices.Concat(texts, f.MoreTexts) {
				if got := c.Encode(text); !slices.Equal(got, f.IDs[i]) {
					t.Fatalf("Encode(%+q)\n got %v\nwant %v", text, got, f.IDs[i])
				}
				want := int64(len(f.IDs[i])) + f.Specials
				if got := countOne(t, c, completion(text), noLimit); got != exactly(want) {
					t.Fatalf("Count(%+q) = %v, want %d", text, got, want)
				}
				if got := countOne(t, c, completion(text), want/2); got.Low <= want/2 && want > 0 {
					t.Fatalf("Count(%+q) = %v under a limit of %d, though it has %d tokens", text, got, want/2, want)
				}
				if got := countOne(t, bound, completion(text), noLimit); got.High < want || got.Low > got.High {
					t.Fatalf("the byte bound of %+q is %v, though it has %d tokens", text, got, want)
				}
			}
		})
	}
}

func TestOneCounterServesManyGoroutines(t *testing.T) {
	texts := readFixture[[]string](t, "texts")
	c, f := loadFamily(t, "qwen2")
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i, text := range texts {
				if !slices.Equal(c.Encode(text), f.IDs[i]) {
					t.Errorf("text %d differs", i)
				}
			}
		})
	}
	wg.Wait()
}

// Ranks are random here, so a window's last symbol often changes tokens far behind it.
func TestWindowsNeverChangeAWordsTokens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const letters, merges = 3, 40
		table := newMergeTable(merges)
		ranks := rapid.SliceOfNDistinct(rapid.Uint32Range(0, 999), merges, merges, rapid.ID).Draw(t, "ranks")
		for i, rank := range ranks {
			id := int32(letters + i)
			part := rapid.Int32Range(0, id-1)
			table.set(part.Draw(t, "left"), part.Draw(t, "right"), merge{rank: rank, id: id})
		}
		word := rapid.SliceOfN(rapid.Int32Range(0, letters-1), 20, shortWordSymbols).Draw(t, "word")
		m := merger{symbols: word}
		got := m.appendLong(nil, &table, rapid.IntRange(1, 50).Draw(t, "window"), noLimit)
		if want := mergeShort(&table, slices.Clone(word)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAWindowReachesBackAsFarAsAChangeDoes(t *testing.T) {
	// Each letter would rather pair with the next, so the last letter decides every pair.
	table, word := newMergeTable(40), []int32{0}
	for letter := range int32(40) {
		table.set(letter, letter+1, merge{rank: uint32(40 - letter), id: 100 + letter})
		word = append(word, letter+1)
	}
	m := merger{symbols: word}
	got := m.appendLong(nil, &table, len(word)-1, noLimit)
	if want := mergeShort(&table, slices.Clone(word)); !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestAHugeWordTakesMemoryInProportion(t *testing.T) {
	for _, name := range []string{"qwen2", "bert-uncased", "xlm-roberta", "unigram-bytes"} {
		c, _ := loadFamily(t, name)
		for _, unit := range []string{"a", " ", "\u0301\u0323"} {
			text := strings.Repeat(unit, 1<<20/len(unit))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			countOne(t, c, completion(text), noLimit)
			runtime.ReadMemStats(&after)
			if perByte := (after.TotalAlloc - before.TotalAlloc) >> 20; perByte > 80 {
				t.Errorf("%s: a word of %+q allocated %d bytes for each of its own", name, unit, perByte)
			}
		}
	}
}

func TestCountingStopsSoonAfterTheLimit(t *testing.T) {
	c, _ := loadFamily(t, "smollm2")
	const limit = 10_000
	for _, unit := range []string{"qz ", "qz", "<|im_end|>q "} {
		text := strings.Repeat(unit, 50_000)
		if got := countOne(t, c, completion(text), limit); got.Low <= limit || got.Low > 2*limit {
			t.Errorf("%q repeated: Count = %v, want a little above %d", unit, got, limit)
		}
	}
}

func TestAPromptAtTheLimitIsCountedExactly(t *testing.T) {
	c, _ := loadFamily(t, "smollm2")
	for _, text := range []string{"The tide came in.", strings.Repeat("qz", 9000), strings.Repeat(" ", 9000)} {
		want := int64(len(c.Encode(text)))
		if got := countOne(t, c, completion(text), want); got != exactly(want) {
			t.Errorf("Count = %v, want %d", got, want)
		}
	}
}

func TestBytesThatMakeNoTokensStillPassTheLimit(t *testing.T) {
	c, _ := loadFamily(t, "smollm2")
	text := strings.Repeat("\x04", 10_000)
	if ids := c.Encode(text); len(ids) != 0 {
		t.Fatalf("the vocabulary keeps this byte: %d tokens", len(ids))
	}
	if got := countOne(t, c, completion(text), 10); got.Low <= 10 {
		t.Errorf("Count = %v, want above 10", got)
	}
}

func TestEachPromptHasItsOwnCountAndLimit(t *testing.T) {
	c, _ := loadFamily(t, "llama3")
	text := exactly(int64(len(c.Encode("tide"))) + 1)
	req := &infer.Request{Kind: infer.Completion, Prompts: []infer.Prompt{
		{Text: "tide"}, {Tokens: []int32{5, 6}}, {Text: "tide"},
	}}
	got, err := c.Count(req, text.High)
	if want := []Count{text, exactly(2), text}; err != nil || !slices.Equal(got, want) {
		t.Errorf("Count = %v, %v; want %v", got, err, want)
	}
}

func FuzzAnyTextGetsOneConsistentCount(f *testing.F) {
	var counters []*Counter
	for _, name := range familyNames(f) {
		if name != "smollm2" { // slow to load under the fuzzer's instruments
			c, _ := loadFamily(f, name)
			counters = append(counters, c)
		}
	}
	for _, text := range readFixture[[]string](f, "texts")[:16] {
		f.Add(text, uint8(20))
	}
	for _, text := range readFixture[family](f, "families/clusters").MoreTexts[:11] {
		f.Add(text, uint8(60))
	}
	f.Add("\xff\xe2\x96 <both>\xcc", uint8(3))
	f.Fuzz(func(t *testing.T, text string, small uint8) {
		limit := int64(small)
		for _, c := range counters {
			ids := c.Encode(text)
			if slices.ContainsFunc(ids, func(id int32) bool { return id < 0 || int(id) >= c.VocabSize() }) {
				t.Fatalf("ids outside the vocabulary: %v", ids)
			}
			tokens, tooManyBytes := int64(len(ids)), int64(len(text)) > limit*int64(c.pipeline.bytesPerToken)
			for req, want := range map[*infer.Request]int64{
				completion(text):   tokens + c.pipeline.specials.single,
				rerank(text, text): 2*tokens + c.pipeline.specials.pair,
			} {
				got, over := countOne(t, c, req, limit).High, want > limit || tooManyBytes
				if over && got <= limit || !over && got != want {
					t.Fatalf("kind %d: Count = %d under a limit of %d, but Encode gives %d", req.Kind, got, limit, want)
				}
			}
		}
	})
}

func BenchmarkCount(b *testing.B) {
	texts := readFixture[[]string](b, "texts")
	inputs := []struct{ name, unit string }{
		{"prose", texts[3] + " "},
		{"mixed", strings.Join(texts[24:], " ")},
		{"one-word", texts[22]},
	}
	for _, name := range []string{"smollm2", "qwen2", "o200k", "llama2", "bert-uncased", "xlm-roberta"} {
		c, _ := loadFamily(b, name)
		for _, input := range inputs {
			req := completion(strings.Repeat(input.unit, 1<<18/len(input.unit)))
			b.Run(name+"/"+input.name, func(b *testing.B) {
				b.SetBytes(int64(len(req.Prompts[0].Text)))
				b.ReportAllocs()
				for b.Loop() {
					countOne(b, c, req, noLimit)
				}
			})
		}
	}
}
