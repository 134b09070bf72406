package wire

import (
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/domain/infer"
)

func TestHeartbeatFillsOnlySilences(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		recorder := httptest.NewRecorder()
		out := NewResponse(recorder, Pacing{Heartbeat: 10 * time.Second, WriteTimeout: time.Second})
		out.StartStream(&infer.Request{}, nil)
		// The clock is synctest's, so none of these waits takes any time.
		for _, silence := range []time.Duration{9 * time.Second, 9 * time.Second, 35 * time.Second} {
			<-time.After(silence)
			out.RawEvent([]byte("a"))
			if err := out.Flush(); err != nil {
				t.Fatal(err)
			}
		}
		out.StopHeartbeat()
		<-time.After(time.Minute)
		if got := recorder.Body.String(); got != "data: a\n\ndata: a\n\n: keep-alive\n: keep-alive\n: keep-alive\ndata: a\n\n" {
			t.Errorf("got %q", got)
		}
	})
}

func TestRetryAfterIsWholeSecondsFromOneToSixty(t *testing.T) {
	for wait, want := range map[time.Duration]string{0: "1", 400 * time.Millisecond: "1", 1001 * time.Millisecond: "2", time.Hour: "60"} {
		for code, status := range infer.Statuses {
			out := NewResponse(httptest.NewRecorder(), Pacing{})
			out.SetRefusal(&infer.Error{Code: code, RetryAfter: wait})
			got := out.Header().Get("Retry-After")
			if retryable := status == 429 || status == 503; retryable && got != want || !retryable && got != "" {
				t.Errorf("%s with a wait of %s has Retry-After %q", code, wait, got)
			}
		}
	}
}
