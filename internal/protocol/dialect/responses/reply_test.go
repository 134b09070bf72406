package responses

import (
	"encoding/json"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

const (
	heartbeat = time.Minute
	streamed  = `"stream":true`
)

// exchange is a reply that has begun.
type exchange struct {
	infer.Reply
	*httptest.ResponseRecorder
	t *testing.T
}

func begin(t *testing.T, body string, padding infer.Padding, memory int64) exchange {
	t.Helper()
	recorder := httptest.NewRecorder()
	out := wire.NewResponse(recorder, wire.Pacing{Heartbeat: heartbeat, WriteTimeout: time.Hour})
	t.Cleanup(func() { out.StopHeartbeat() })
	_, startReply, failure := Accept([]byte(body), out, wire.NewMemory(memory).Share("acme"))
	if failure != nil {
		t.Fatal(failure.Message)
	}
	reply := startReply()
	reply.Begin(infer.Head{ID: "1", Model: "m", Padding: padding})
	return exchange{reply, recorder, t}
}

func plain(t *testing.T, fields ...string) exchange {
	return begin(t, hi(fields...), infer.NoPadding, 1<<40)
}

func (x exchange) write(deltas ...infer.Delta) exchange {
	x.t.Helper()
	for _, delta := range deltas {
		if err := errors.Join(x.Reply.Write(delta), x.Reply.Flush()); err != nil {
			x.t.Fatal(err)
		}
	}
	return x
}

func (x exchange) end() exchange {
	x.t.Helper()
	if err := x.End(billing.Usage{}); err != nil {
		x.t.Fatal(err)
	}
	return x
}

type seen struct {
	Type, Delta, Code string
	Sequence          int `json:"sequence_number"`
	Error             struct{ Code string }
	Response          seenResponse
}

type seenResponse struct {
	Status     string
	Output     json.RawMessage
	Incomplete struct{ Reason string } `json:"incomplete_details"`
}

// events checks the framing and the numbering, and returns the events with their names on one line.
func (x exchange) events() (events []seen, names string) {
	x.t.Helper()
	var name string
	for line := range strings.Lines(x.Body.String()) {
		switch field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "event":
			name = value
		case "data":
			var e seen
			if err := json.Unmarshal([]byte(value), &e); err != nil || e.Type != name || e.Sequence != len(events) {
				x.t.Fatalf("event %d, named %s, is %s: %v", len(events), name, value, err)
			}
			events, names = append(events, e), names+" "+strings.TrimPrefix(name, "response.")
		}
	}
	return events, strings.TrimSpace(names)
}

func (x exchange) document() (r seenResponse) {
	x.t.Helper()
	if err := json.Unmarshal(x.Body.Bytes(), &r); err != nil {
		x.t.Fatal(err)
	}
	return r
}

func call(index int, id, name, arguments string) infer.Delta {
	return infer.Delta{ToolCalls: []infer.ToolCallDelta{{Index: index, ToolCall: infer.ToolCall{ID: id, Name: name, Arguments: arguments}}}}
}

var busy = []infer.Delta{
	{Reasoning: "hm"}, {Text: "o"}, {Text: "k"},
	call(0, "a", "ns__g", `{"x"`), call(1, "b", "ns__patch", `{"input":"a\`), call(0, "", "", `:1}`), call(1, "", "", `nb"}`),
	{Finish: infer.FinishToolCalls},
}

const busyOutput = `[{"id":"rs_1_0","type":"reasoning","status":"completed","content":[{"type":"reasoning_text","text":"hm"}],"summary":[]},` +
	`{"id":"msg_1_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"ok","annotations":[],"logprobs":[]}]},` +
	`{"id":"fc_1_2","type":"function_call","status":"completed","call_id":"a","namespace":"ns","name":"g","arguments":"{\"x\":1}"},` +
	`{"id":"ctc_1_3","type":"custom_tool_call","status":"completed","call_id":"b","namespace":"ns","name":"patch","input":"a\nb"}]`

func TestEveryItemIsAddedExtendedAndDone(t *testing.T) {
	_, names := plain(t, streamed, codexTools).write(busy...).end().events()
	equal(t, strings.Fields(names), strings.Fields(`created in_progress
		output_item.added content_part.added reasoning_text.delta reasoning_text.done content_part.done output_item.done
		output_item.added content_part.added output_text.delta output_text.delta output_text.done content_part.done output_item.done
		output_item.added function_call_arguments.delta output_item.added function_call_arguments.delta
		function_call_arguments.done output_item.done custom_tool_call_input.delta custom_tool_call_input.done output_item.done completed`))
}

func TestOutputIsTheSameHoweverItIsSent(t *testing.T) {
	for _, padding := range infer.Paddings {
		synctest.Test(t, func(t *testing.T) {
			equal(t, string(begin(t, hi(codexTools), padding, 1<<20).write(busy...).end().document().Output), busyOutput)
			events, _ := begin(t, hi(codexTools, streamed), padding, 1<<20).write(busy...).end().events()
			equal(t, string(events[len(events)-1].Response.Output), busyOutput)
		})
	}
}

func TestOutputIsValidAsTheNextInput(t *testing.T) {
	for _, reasoning := range []string{`"reasoning":{}`, `"reasoning":{"summary":"auto"}`} {
		output := plain(t, codexTools, reasoning).write(busy...).end().document().Output
		equal(t, mustDecode(t, `{"model":"m","input":`+string(output)+`}`).Messages, []infer.Message{{
			Role: infer.Assistant, Text: "ok", Reasoning: "hm",
			ToolCalls: []infer.ToolCall{{ID: "a", Name: "ns__g", Arguments: `{"x":1}`}, {ID: "b", Name: "ns__patch", Arguments: `{"input":"a\nb"}`}},
		}})
	}
}

func TestReasoningComesAsASummaryWhenOneIsAskedFor(t *testing.T) {
	_, names := plain(t, streamed, `"reasoning":{"summary":"auto"}`).write(busy[0]).end().events()
	equal(t, names, "created in_progress output_item.added reasoning_summary_part.added reasoning_summary_text.delta "+
		"reasoning_summary_text.done reasoning_summary_part.done output_item.done completed")
}

func TestReplyThatIsCutShortIsIncomplete(t *testing.T) {
	for finish, reason := range map[infer.Finish]string{infer.FinishLength: "max_output_tokens", infer.FinishContentFilter: "content_filter"} {
		events, _ := plain(t, streamed).write(infer.Delta{Text: "a", Finish: finish}).end().events()
		last := events[len(events)-1]
		equal(t, []string{last.Type, last.Response.Status, last.Response.Incomplete.Reason}, []string{"response.incomplete", incomplete, reason})
	}
}

func TestLogprobsOfAPartialCharacterGoWithItsText(t *testing.T) {
	token := func(b int) []infer.TokenLogprob {
		return []infer.TokenLogprob{{Logprob: infer.Logprob{Bytes: []int{b}}}}
	}
	output := plain(t, `"top_logprobs":1`).write(infer.Delta{Logprobs: token(195)}, infer.Delta{Text: "é", Logprobs: token(169)}).end().document().Output
	if !strings.Contains(string(output), `"logprobs":[{"token":"","logprob":0,"bytes":[195],"top_logprobs":[]},{"token":"","logprob":0,"bytes":[169],`) {
		t.Errorf("got %s", output)
	}
}

var broke = infer.Errorf(infer.EngineError, "", "The engine broke.")

func TestFailureBeforeAnyOutputKeepsItsStatus(t *testing.T) {
	x := plain(t, streamed).write(infer.Delta{})
	x.Fail(broke)
	equal(t, x.Code, 502)
}

func TestFailureInMidStreamLeavesNoCallDone(t *testing.T) {
	x := plain(t, streamed).write(call(0, "a", "f", `{"x"`))
	x.Fail(broke)
	events, names := x.events()
	equal(t, names, "created in_progress output_item.added function_call_arguments.delta error failed")
	equal(t, []string{events[4].Code, events[4].Error.Code, events[5].Response.Status}, []string{"engine_error", "engine_error", failed})
}

func TestSilenceRepeatsInProgressWithTheOutputSoFar(t *testing.T) {
	for _, padding := range infer.Paddings {
		synctest.Test(t, func(t *testing.T) {
			x := begin(t, hi(streamed), padding, 1<<20)
			<-time.After(heartbeat + time.Second)
			x.write(infer.Delta{Text: "so far"})
			<-time.After(2 * heartbeat)
			x.end()
			<-time.After(2 * heartbeat)
			events, names := x.events()
			equal(t, names, "created in_progress output_item.added content_part.added output_text.delta in_progress "+
				"output_text.done content_part.done output_item.done completed")
			if !strings.Contains(string(events[5].Response.Output), "so far") {
				t.Errorf("the beat has %s", events[5].Response.Output)
			}
		})
	}
}

func TestPaddedDeltasHaveOneSize(t *testing.T) {
	x := begin(t, hi(streamed), infer.SizePadding, 1<<20).write(infer.Delta{Text: "a"}, infer.Delta{Text: strings.Repeat("b", 99)}).end()
	var sizes []int
	for e := range strings.SplitAfterSeq(x.Body.String(), "\n\n") {
		if strings.HasPrefix(e, "event: response.output_text.delta") {
			sizes = append(sizes, len(e))
		}
	}
	equal(t, sizes, []int{1024, 1024})
}

func TestKeptOutputIsChargedAndBounded(t *testing.T) {
	for _, body := range []string{hi(), hi(streamed)} {
		for memory, want := range map[int64]infer.Code{1 << 20: infer.RequestTooLarge, 1 << 40: infer.InvalidValue} {
			// Likelihoods count by their number, so the bound is reached with little memory.
			tokens := int(min(memory, wire.MaxReplyBytes))/logprobBytes/1024 + 1
			delta := infer.Delta{Logprobs: slices.Repeat([]infer.TokenLogprob{{Top: make([]infer.Logprob, 1023)}}, tokens)}
			err := begin(t, body, infer.NoPadding, memory).Reply.Write(delta)
			if refused, _ := errors.AsType[*infer.Error](err); refused == nil || refused.Code != want {
				t.Errorf("%s with %d bytes of memory: %v", body, memory, err)
			}
		}
	}
}
