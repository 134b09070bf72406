package engine

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/domain/infer"
)

func TestDeltasAndCountsAreTheSameForACutAtEveryByte(t *testing.T) {
	body := events(`{"choices":[{"index":0,"delta":{"content":"é"}}]}`, finish, total(7, 1), "[DONE]")
	for offset := range len(body) + 1 {
		source := io.MultiReader(strings.NewReader(body[:offset]), strings.NewReader(body[offset:]))
		drain(streamOf(t.Context(), vllmChat(), patient, source)).want(t, "", "7/1", "é|stop")
	}
}

func TestUnreadableFrameFailsTheStream(t *testing.T) {
	for _, frame := range []string{
		"[DONE]", "{", "[]", `{"error":"x"}`, `{"error":{"code":"busy"}}`,
		`{"choices":[{"index":1}]}`, `{"choices":[{"index":-1}]}`,
		`{"choices":[{"finish_reason":"abort"}]}`, `{"choices":[{"finish_reason":"error"}]}`,
		`{"choices":[{"delta":{"tool_calls":[{"index":512}]}}]}`,
	} {
		t.Run(frame, func(t *testing.T) {
			replay(vllmChat(), events(content("a", 4, 1), frame, finish)).want(t, infer.EngineError, "4/1", "a")
			replay(vllmChat(), events(content("a", 4, 1), finish, frame)).want(t, "", "4/1", "a|stop")
		})
	}
}

func TestImpossibleCountsAreNotBilled(t *testing.T) {
	for _, frame := range []string{total(-4, 1), total(4, -1), total(2049, 1), total(4, 1025), total("1e30", 1), total(0, 0), `{"choices":[],"usage":{}}`} {
		t.Run(frame, func(t *testing.T) {
			replay(vllmChat(), events(content("a", 4, 1), finish, frame)).want(t, "", "4/1 estimated", "a|stop")
		})
	}
}

func TestBlankRunningCountErasesNothing(t *testing.T) {
	blank := `{"choices":[{"index":0,"delta":{}}],"usage":{}}`
	replay(vllmChat(), events(content("a", 4, 9), blank)).want(t, infer.EngineError, "4/9 estimated", "a")
}

func TestEngineWithoutCountsIsBilledOurPromptAndATokenForEachFrame(t *testing.T) {
	frame := `{"choices":[{"index":0,"delta":{"content":"a"}}]}`
	replay(vllmChat(), events(frame, frame, finish, "[DONE]")).want(t, "", "99/2 estimated", "aa|stop")
}

func TestReasoningAndToolCallsSurviveTheirNearMisses(t *testing.T) {
	delta := func(delta string) string { return `{"choices":[{"index":0,"delta":` + delta + `}]}` }
	replay(vllmChat(), events(
		delta(`{"reasoning":"r"}`), delta(`{"reasoning_content":"s"}`), delta(`{"content":"a","tool_calls":[]}`),
		delta(`{"tool_calls":[{"index":0,"function":{"name":"f"}}]}`),
		delta(`{"tool_calls":[{"index":0,"id":"again","function":{"arguments":"{}"}},{"index":1,"id":"c","function":{"name":"g"}}]}`),
		finish, total(4, 5),
	)).want(t, "", "4/5", "(r)(s)acall 0 f{}call 1 g|stop")
}

// pipedStream reads what the test writes, and breaks off as a connection would when it is aborted.
func pipedStream(ctx context.Context, deadlines Deadlines) (*Stream, func(data ...string) bool) {
	reader, writer := io.Pipe()
	s := streamOf(ctx, vllmChat(), deadlines, reader)
	context.AfterFunc(s.ctx, func() { reader.Close() })
	return s, func(data ...string) bool {
		_, err := io.WriteString(writer, events(data...))
		return err == nil
	}
}

func TestClientThatLeavesStopsTheEngineOnlyWhileAChoiceIsOpen(t *testing.T) {
	run := func(first ...string) (o outcome) {
		synctest.Test(t, func(t *testing.T) {
			ctx, leave := context.WithCancel(t.Context())
			s, send := pipedStream(ctx, patient)
			go func() {
				send(first...)
				synctest.Wait()
				leave()
				synctest.Wait()
				send(`{"choices":[],"usage":{"prompt_tokens":40,"completion_tokens":1,"prompt_tokens_details":{"cached_tokens":32}}}`, "[DONE]")
			}()
			o = drain(s)
		})
		return o
	}
	run(content("a", 40, 1)).want(t, infer.EngineError, "40/1", "a")
	run(content("a", 40, 1), finish).want(t, "", "40/1 cached 32", "a|stop")
}

// The clock is synctest's, so none of these waits takes any time.
func TestDeadlinesBoundSilencesAndNotLength(t *testing.T) {
	const role = `{"choices":[{"index":0,"delta":{"role":"assistant","content":""}}]}`
	deadlines := Deadlines{FirstToken: 10 * time.Minute, Stall: time.Minute}
	for name, c := range map[string]struct {
		first, repeated string // the second comes each second, for an hour
		ends            time.Duration
		failure         infer.Code
	}{
		"no first token":        {first: role, repeated: role, ends: deadlines.FirstToken, failure: infer.EngineTimeout},
		"a stall":               {first: content("a", 4, 1), ends: deadlines.Stall, failure: infer.EngineTimeout},
		"a long reply":          {first: role, repeated: content("a", 4, 1), ends: time.Hour + deadlines.Stall, failure: infer.EngineTimeout},
		"no usage":              {first: finish, ends: closingWait},
		"chatter after the end": {first: finish, repeated: role, ends: maxClosingFrames * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, send := pipedStream(t.Context(), deadlines)
			began, sent := time.Now(), make(chan struct{})
			go func() {
				defer close(sent)
				for open := send(c.first); open && c.repeated != "" && time.Since(began) < time.Hour; open = send(c.repeated) {
					<-time.After(time.Second)
				}
			}()
			if got := drain(s); got.failure != c.failure || time.Since(began) != c.ends {
				t.Errorf("%s: got %q after %s; want %q after %s", name, got.failure, time.Since(began), c.failure, c.ends)
			}
			<-sent
		})
	}
}

func TestTimeSpentOnASlowClientIsNotAStall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, send := pipedStream(t.Context(), Deadlines{FirstToken: time.Second, Stall: time.Second})
		go func() { _ = send(content("a", 4, 1)) && send(finish, "[DONE]") }()
		if _, _, failure := s.Next(); failure != nil {
			t.Fatal(failure)
		}
		<-time.After(time.Hour)
		drain(s).want(t, "", "4/1", "|stop")
	})
}
