package verify

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func events(data ...string) io.Reader {
	return strings.NewReader("data: " + strings.Join(data, "\n\ndata: ") + "\n\n")
}

func TestFirstTokenIsNotTheRoleFrame(t *testing.T) {
	for _, token := range []string{`{"delta":{"content":"a"}}`, `{"delta":{"reasoning":"a"}}`, `{"text":"a"}`, `{"delta":{},"finish_reason":"stop"}`} {
		var clock time.Duration // a millisecond for each event
		sample, err := readSample(events(
			`{"choices":[{"delta":{"role":"assistant","content":""},"finish_reason":null}],"usage":null}`,
			`{"choices":[`+token+`]}`,
			`{"choices":[{"finish_reason":"length"}]}`,
			`{"choices":[],"usage":{"prompt_tokens":90,"prompt_tokens_details":{"cached_tokens":64}}}`,
			"[DONE]",
		), func() time.Duration { clock += time.Millisecond; return clock })
		if err != nil || sample.Millis != 2 || *sample.Prompt != 90 || *sample.Cached != 64 {
			t.Errorf("%s: got %+v, %v", token, sample, err)
		}
	}
}

func TestBrokenStreamGivesNoSample(t *testing.T) {
	for want, stream := range map[string]io.Reader{
		"no token":         strings.NewReader(`{"choices":[{"text":"a"}]}`),
		"not a completion": events("<html>"),
		"out of memory":    events(`{"choices":[{"text":"a"}]}`, `{"error":{"message":"out of memory"}}`),
	} {
		if _, err := readSample(stream, func() time.Duration { return 0 }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestErrorMessageIsFoundInEachShape(t *testing.T) {
	for _, text := range []string{`{"error":{"message":"no"}}`, `{"error":"no"}`, `{"message":"no"}`, `{"detail":"no"}`} {
		if got := errorMessage([]byte(text)); got != "no" {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestWaitFollowsRetryAfterOrBacksOff(t *testing.T) {
	now := time.Unix(1e9, 0).UTC()
	for header, want := range map[string]time.Duration{
		"7": 7 * time.Second, now.Add(time.Minute).Format(http.TimeFormat): time.Minute, "": 4 * time.Second, "-1": 4 * time.Second,
	} {
		if got := retryAfter(header, 2, now); got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}

func TestURLGetsAVersionOnlyIfItHasNone(t *testing.T) {
	for text, want := range map[string]string{
		"http://v1": "http://v1/v1", "http://h/": "http://h/v1", "http://h/v1": "http://h/v1", "http://h/v1/": "http://h/v1",
		"https://h/api": "https://h/api/v1", "https://h/v1beta/openai/": "https://h/v1beta/openai",
	} {
		if got, err := baseURL(text); got != want {
			t.Errorf("%s: got %q (%v), want %s", text, got, err, want)
		}
	}
}
