package responses

import (
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

const (
	// itemBytes is about what an item takes before it has any text, and logprobBytes one likelihood.
	itemBytes    = 256
	logprobBytes = 128
)

// copies is how many times over a reply can be in memory: as it is kept, and in its document or in
// the four events that end a stream.
func (q *request) copies() int {
	if q.Stream {
		return 5
	}
	return 2
}

// budget pays for the output that is kept until the end. It is apart from output because a Share
// belongs to the request's goroutine, and the items may be built on another.
type budget struct {
	memory *wire.Share
	copies int
	size   int
	prose  *form // of the last delta
}

func (b *budget) take(delta infer.Delta) *infer.Error {
	size := b.proseBytes(asReasoning, delta.Reasoning) + b.proseBytes(asMessage, delta.Text)
	for _, piece := range delta.ToolCalls {
		if size += len(piece.ID) + len(piece.Name) + len(piece.Arguments); piece.ID != "" {
			size, b.prose = size+itemBytes, nil
		}
	}
	for _, token := range delta.Logprobs {
		size += logprobBytes * (1 + len(token.Top))
	}
	if b.size += size; b.size > wire.MaxReplyBytes {
		return infer.Errorf(infer.InvalidValue, "max_output_tokens", "The reply is larger than %d MiB; lower 'max_output_tokens'.", wire.MaxReplyBytes>>20)
	}
	return b.memory.Take(b.copies * size)
}

func (b *budget) proseBytes(in *form, text string) int {
	if text == "" || b.prose == in {
		return len(text)
	}
	b.prose = in
	return itemBytes + len(text)
}
