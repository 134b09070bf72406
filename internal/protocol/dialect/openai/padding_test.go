package openai

import (
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

// answer replies to req with deltas, and ends with failure unless that is nil.
func answer(t testing.TB, req infer.Request, head infer.Head, failure *infer.Error, deltas ...infer.Delta) *httptest.ResponseRecorder {
	t.Helper()
	recorder := httptest.NewRecorder()
	out := wire.NewResponse(recorder, wire.Pacing{Heartbeat: time.Hour, WriteTimeout: time.Hour})
	req.N, head.ID, head.Created = max(req.N, 1), strings.Repeat("0", 36), time.Now()
	reply := Variant{}.newReply(out, &req, wire.NewMemory(wire.MaxReplyBytes).Share("acme"))
	reply.Begin(head)
	for _, delta := range deltas {
		if err := errors.Join(reply.Write(delta), reply.Flush()); err != nil {
			t.Fatal(err)
		}
	}
	if failure != nil {
		reply.Fail(failure)
	} else if err := reply.End(billing.Usage{}); err != nil {
		t.Fatal(err)
	}
	return recorder
}

// eventSizes lists the size of each event but [DONE].
func eventSizes(t *testing.T, recorder *httptest.ResponseRecorder) (sizes []int) {
	t.Helper()
	for event := range strings.SplitAfterSeq(strings.TrimSuffix(recorder.Body.String(), "data: [DONE]\n\n"), "\n\n") {
		if event == "" {
			continue
		}
		if data := strings.TrimPrefix(event, "data: "); !jsontext.Value(data).IsValid() || !strings.Contains(data, `"obfuscation":"`) {
			t.Fatalf("not a padded event: %.2000s", event)
		}
		sizes = append(sizes, len(event))
	}
	return sizes
}

func likelihood(token string) infer.Logprob {
	l := infer.Logprob{Token: token, Logprob: -1.2345678901234567e-100}
	for _, b := range []byte(token) {
		l.Bytes = append(l.Bytes, int(b))
	}
	return l
}

const longestModelName = 200

var (
	sized   = infer.Head{Model: "m", Padding: infer.SizePadding}
	clocked = infer.Head{Model: "m", Padding: infer.ClockPadding}
	broke   = infer.Errorf(infer.EngineError, "", "The engine broke.")
)

func TestEveryOrdinaryTokenMakesAnEventOfOneSize(t *testing.T) {
	tokens := []string{"", "a", " capital", "日本語", "\u2028", strings.Repeat("\x01", 32), strings.Repeat("\n", 128), strings.Repeat(`"`, 128), strings.Repeat("é", 64)}
	for _, model := range []string{"m", strings.Repeat("m", longestModelName)} {
		for _, token := range tokens {
			opening := infer.ToolCall{ID: "chatcmpl-tool-" + strings.Repeat("0", 32), Name: strings.Repeat("f", 64), Arguments: token}
			deltas := []infer.Delta{
				{Text: token}, {Text: token}, {Index: 1, Text: token, Finish: infer.FinishContentFilter},
				{Index: 127, Reasoning: token, Finish: infer.FinishContentFilter},
				{Index: 126, ToolCalls: []infer.ToolCallDelta{{Index: 511, ToolCall: opening}}, Finish: infer.FinishToolCalls},
			}
			for _, kind := range []infer.Kind{infer.Chat, infer.Completion} {
				req := infer.Request{Kind: kind, Prompts: make([]infer.Prompt, 1), N: 128, Stream: true, IncludeUsage: true}
				for failure, endings := range map[*infer.Error]int{nil: 1, broke: 2} {
					sizes := eventSizes(t, answer(t, req, infer.Head{Model: model, Padding: infer.SizePadding}, failure, deltas...))
					if !slices.Equal(sizes, slices.Repeat([]int{1024}, len(deltas)+endings)) {
						t.Errorf("%q from a model with a name of %d bytes: %v", token, len(model), sizes)
					}
				}
			}
		}
	}
}

func TestEventsWithLogprobsHaveOneSizeForEachNumberOfRivals(t *testing.T) {
	for rivals, want := range map[int]int{0: 2048, 1: 2560, 5: 4608, 20: 12288} {
		for _, token := range []string{"a", strings.Repeat("é", 32), strings.Repeat(`\`, 64)} {
			likely := infer.TokenLogprob{Logprob: likelihood(token), Top: slices.Repeat([]infer.Logprob{likelihood(token)}, rivals)}
			req := infer.Request{Stream: true, Logprobs: true, TopLogprobs: rivals}
			head := infer.Head{Model: strings.Repeat("m", longestModelName), Padding: infer.SizePadding}
			if sizes := eventSizes(t, answer(t, req, head, nil, infer.Delta{Reasoning: token, Logprobs: []infer.TokenLogprob{likely}})); !slices.Equal(sizes, []int{want}) {
				t.Errorf("%q with %d rivals: %v", token, rivals, sizes)
			}
		}
	}
}

func TestLongDeltaFillsABucketOnEitherSideOfABoundary(t *testing.T) {
	seen := map[int]bool{}
	for length := 700; length < 900; length++ {
		seen[eventSizes(t, answer(t, infer.Request{Stream: true}, sized, nil, infer.Delta{Text: strings.Repeat("x", length)}))[0]] = true
	}
	if len(seen) != 2 || !seen[1024] || !seen[2048] {
		t.Errorf("the sizes were %v", seen)
	}
}

func TestUnstreamedReplyFillsACoarseBucket(t *testing.T) {
	for _, head := range []infer.Head{sized, clocked} {
		for length, want := range map[int]int{0: 4096, 3000: 4096, 4000: 8192, 2 << 20: 3 << 20} {
			text := strings.Repeat("x", length)
			body := answer(t, infer.Request{}, head, nil, infer.Delta{Text: text}).Body
			if body.Len() != want || !jsontext.Value(body.Bytes()).IsValid() || !strings.Contains(body.String(), `"content":"`+text+`"`) {
				t.Errorf("%s: a text of %d bytes came in %d: %.300s", head.Padding, length, body.Len(), body)
			}
		}
	}
}

func TestClockSendsWhatWasFlushedBeforeAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := answer(t, infer.Request{Stream: true}, clocked, broke, infer.Delta{Text: "one"}, infer.Delta{Text: " two"})
		before, after, _ := strings.Cut(recorder.Body.String(), `"finish_reason":"error"`)
		if recorder.Code != 200 || recorder.Body.Len() != 3584 || !strings.Contains(before, `"content":"one two"`) || !strings.Contains(after, `data: {"error":`) {
			t.Errorf("got %d %s", recorder.Code, recorder.Body)
		}
	})
}

func TestUnpaddedReplyHasNoPadding(t *testing.T) {
	for _, stream := range []bool{false, true} {
		recorder := answer(t, infer.Request{Stream: stream}, infer.Head{Padding: infer.NoPadding}, nil, infer.Delta{Text: "a"})
		if strings.Contains(recorder.Body.String(), "obfuscation") || recorder.Body.Len() > 400 {
			t.Errorf("got %s", recorder.Body)
		}
	}
}
