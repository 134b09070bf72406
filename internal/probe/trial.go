package probe

import (
	"context"
	"strings"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/isolation"
)

const (
	// attempts bounds the inconclusive trials of one endpoint, and resizes bounds its prompts that don't fit.
	attempts, resizes = 4, 24
	// Each half of a prompt fills this many blocks, and has from leastWords to mostWords.
	halfBlocks            = 3
	leastWords, mostWords = 16, 8192
	// growth is how much longer the next attempt is. An engine's real block can be 64 times the one that it names.
	growth = 4
	// B's earlier prompts may start with the same few words by chance, but not with more than this.
	openingWords = 5
)

// settle repeats a trial until it is conclusive, with longer prompts, or shorter ones if they don't fit.
func (r *run) settle(ctx context.Context, blank isolation.Trial) (trial isolation.Trial, err error) {
	half, ceiling := max(halfBlocks*int(r.Cache.BlockSize), leastWords), mostWords
	for tried, resized := 0, 0; tried < attempts && resized < resizes; {
		half = min(half, ceiling)
		trial, err = r.try(ctx, blank, half)
		if HasCode(err, infer.ContextLengthExceeded) {
			ceiling = shorter(half)
			resized++
			continue
		}
		if _, doubt := trial.Judge(r.Cache); err != nil || doubt == "" || doubt.Lasting() {
			break
		}
		half *= growth
		tried++
	}
	return trial, err
}

func shorter(words int) int { return max(words*3/4, 1) }

// try returns the readings so far even with an error: a leak shows before the last request.
func (r *run) try(ctx context.Context, t isolation.Trial, halfWords int) (isolation.Trial, error) {
	words := isolation.Words(2 * halfWords)
	whole, half := strings.Join(words, " "), strings.Join(words[:halfWords], " ")
	opening := "a " + strings.Join(isolation.Words(openingWords), " ")
	for _, step := range []struct {
		reading *isolation.Reading
		group   Group
		text    string
		plants  bool // it is to put the text into the cache
	}{
		{&t.Half, GroupA, half, true},
		{&t.First, GroupA, whole, true},
		{&t.Opening, GroupB, opening, false},
		{&t.Other, GroupB, half, false},
		{&t.HalfRepeat, GroupA, half, false},
		{&t.Repeat, GroupA, whole, false},
	} {
		prompt := r.prompt(step.group, t.Endpoint, t.Rank)
		prompt.Adapter, prompt.Text = t.Adapter, step.text
		if t.Decoder != "" {
			prompt.Replica = t.Decoder
		}
		if t.Decoder != "" && step.plants {
			prompt.Prefill = r.Replica
		}
		reading, err := r.sender.Read(ctx, prompt)
		if err != nil {
			return t, err
		}
		*step.reading = reading
	}
	return t, nil
}
