package wire

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"saltgate/internal/domain/infer"
)

func TestCollectorJoinsInterleavedChoicesAndCalls(t *testing.T) {
	call := func(index int, id, name, arguments string) infer.ToolCallDelta {
		return infer.ToolCallDelta{Index: index, ToolCall: infer.ToolCall{ID: id, Name: name, Arguments: arguments}}
	}
	collector := NewCollector(&infer.Request{N: 2}, plenty())
	for _, delta := range []infer.Delta{
		{Index: 1, ToolCalls: []infer.ToolCallDelta{call(0, "c0", "f", "{"), call(1, "c1", "g", "[")}},
		{Index: 0, Reasoning: "r", Text: "a"},
		{Index: 1, ToolCalls: []infer.ToolCallDelta{call(1, "", "", "]"), call(0, "", "", "}")}, Finish: infer.FinishToolCalls},
		{Index: 0, Reasoning: "s", Text: "b", Finish: infer.FinishStop},
	} {
		if err := collector.Write(delta); err != nil {
			t.Fatal(err)
		}
	}
	want := []infer.Delta{
		{Index: 0, Reasoning: "rs", Text: "ab", Finish: infer.FinishStop},
		{Index: 1, ToolCalls: []infer.ToolCallDelta{call(0, "c0", "f", "{}"), call(1, "c1", "g", "[]")}, Finish: infer.FinishToolCalls},
	}
	if got := collector.Choices(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestCollectorStopsAtItsCapOrWhenMemoryIsFull(t *testing.T) {
	// An echoed prompt counts once for each choice, though no engine sends it.
	req := &infer.Request{Kind: infer.Completion, N: infer.MaxN, Echo: true, Prompts: []infer.Prompt{{Text: strings.Repeat("x", 1<<20)}}}
	for _, c := range []struct {
		memory, neighbour int
		want              infer.Code
		takenMiB          int
	}{
		{4 * MaxReplyBytes, 0, infer.InvalidValue, MaxReplyBytes >> 20},
		{16 << 20, 0, infer.RequestTooLarge, 4},
		{16 << 20, 8 << 20, infer.PoolSaturated, 2},
	} {
		memory := NewMemory(int64(c.memory))
		_ = memory.Share("neighbour").Take(c.neighbour)
		collector, taken := NewCollector(req, memory.Share("acme")), 0
		var err error
		for ; taken < req.N; taken++ {
			if err = collector.Write(infer.Delta{Index: taken}); err != nil {
				break
			}
		}
		if refusal, _ := errors.AsType[*infer.Error](err); refusal == nil || refusal.Code != c.want || taken != c.takenMiB {
			t.Errorf("with %d bytes of memory, got %v after %d MiB", c.memory, err, taken)
		}
	}
}
