package wire

import "saltgate/internal/domain/infer"

// batch joins the deltas of one tick, so that a choice takes one event however many tokens it made.
type batch struct {
	runs  []collected
	last  map[int]int // the place in runs of each choice's latest
	bytes int
}

// runBytes is about what a run takes in memory before it has any output.
const runBytes = 256

func (b *batch) add(delta infer.Delta) {
	at, found := b.last[delta.Index]
	if !found || !b.runs[at].continuesWith(delta) {
		if b.last == nil {
			b.last = map[int]int{}
		}
		at = len(b.runs)
		b.last[delta.Index] = at
		b.runs = append(b.runs, collected{Delta: infer.Delta{Index: delta.Index}})
		b.bytes += runBytes
	}
	b.runs[at].add(delta)
	b.bytes += sizeOf(delta)
}

// continuesWith reports whether joining keeps the order of the output. One delta reads as reasoning,
// then text, then tool calls.
func (c *collected) continuesWith(delta infer.Delta) bool {
	if len(c.ToolCalls) > 0 {
		return delta.Reasoning == "" && delta.Text == ""
	}
	return len(c.text) == 0 || delta.Reasoning == ""
}
