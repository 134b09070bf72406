package engine

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/protocol/wire"
)

var patient = Deadlines{FirstToken: time.Hour, Stall: time.Hour}

// ownCount is the gateway's count of each prompt, and differs from every engine's.
const ownCount = 99

func callOf(kind string, req *infer.Request) *Call {
	secret, _ := tenant.NewMasterSecret(make([]byte, tenant.MinSecretBytes))
	req.N = max(req.N, 1)
	return &Call{
		ID: "r1", Request: req, Engine: &v1alpha1.Engine{Kind: kind, ServedModelName: "m"},
		Salt: secret.Salt(&tenant.TrustGroup{}), MaxTokens: 100, Reasons: true,
		PromptTokens: slices.Repeat([]int64{ownCount}, req.PromptCount()), ContextLength: 2048, MaxOutputTokens: 1024,
	}
}

func vllmChat() *Call {
	return callOf(v1alpha1.EngineVLLM, &infer.Request{Messages: []infer.Message{{Role: infer.User, Text: "hi"}}})
}

// streamOf is a stream that is already open, on a body that the test supplies.
func streamOf(ctx context.Context, call *Call, deadlines Deadlines, body io.Reader) *Stream {
	s := NewClient().NewStream(ctx, call, deadlines)
	s.events = wire.NewEventReader(body)
	return s
}

// outcome is all that came of a stream.
type outcome struct {
	deltas  []infer.Delta
	counts  billing.Counts
	failure infer.Code
}

func drain(s *Stream) (o outcome) {
	defer s.Close()
	for {
		deltas, done, failure := s.Next()
		o.deltas, o.counts = append(o.deltas, deltas...), s.Counts()
		if failure != nil {
			o.failure = failure.Code
		}
		if done || failure != nil {
			return o
		}
	}
}

func replay(call *Call, body string) outcome {
	return drain(streamOf(context.Background(), call, patient, strings.NewReader(body)))
}

// choices spells out each choice: its text, its calls, its likeliest tokens and why it ended.
func (o outcome) choices() (texts []string) {
	for _, delta := range o.deltas {
		for len(texts) <= delta.Index {
			texts = append(texts, "")
		}
		text := &texts[delta.Index]
		if delta.Reasoning != "" {
			*text += "(" + delta.Reasoning + ")"
		}
		*text += delta.Text
		for _, call := range delta.ToolCalls {
			if call.ID != "" {
				*text += fmt.Sprintf("call %d ", call.Index)
			}
			*text += call.Name + call.Arguments
		}
		for _, token := range delta.Logprobs {
			*text += fmt.Sprintf("<%s %.2f of %d>", token.Token, token.Logprob.Logprob, len(token.Top))
		}
		if delta.Finish != "" {
			*text += "|" + string(delta.Finish)
		}
	}
	return texts
}

// bill spells out the counts as prompt/completion.
func (o outcome) bill() string {
	text := fmt.Sprintf("%d/%d", o.counts.PromptTokens, o.counts.CompletionTokens)
	if o.counts.CachedTokens != nil {
		text += fmt.Sprintf(" cached %d", *o.counts.CachedTokens)
	}
	if o.counts.Estimated {
		text += " estimated"
	}
	return text
}

func (o outcome) want(t *testing.T, failure infer.Code, bill string, choices ...string) {
	t.Helper()
	if o.failure != failure || o.bill() != bill || !slices.Equal(o.choices(), choices) {
		t.Errorf("got  %q, %s, %q\nwant %q, %s, %q", o.failure, o.bill(), o.choices(), failure, bill, choices)
	}
}

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

func content(text string, prompt, completion int) string {
	return fmt.Sprintf(`{"choices":[{"index":0,"delta":{"content":%q}}],"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`, text, prompt, completion)
}

const finish = `{"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`

func total(prompt, completion any) string {
	return fmt.Sprintf(`{"choices":[],"usage":{"prompt_tokens":%v,"completion_tokens":%v}}`, prompt, completion)
}
