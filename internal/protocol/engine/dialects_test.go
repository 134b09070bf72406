package engine

import (
	"net/http/httptest"
	"strings"
	"testing"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/dialect/openrouter"
	"saltgate/internal/protocol/dialect/retrieval"
	"saltgate/internal/protocol/wire"
)

// FuzzExtendedDecoders checks that any body is either the client's fault or a bounded, salted request.
func FuzzExtendedDecoders(f *testing.F) {
	const extensions = `,"models":["a:nitro","m"],"session_id":"s","provider":{"max_price":{"prompt":"1e400","completion":0.5},"quantizations":[]}`
	const picture = `{"type":"image_url","image_url":{"url":"data:image/gif;base64,R0lGODlhAQABAAAAACw="}}`
	for _, seed := range []string{
		hi + extensions + `,"reasoning":{"max_tokens":5,"exclude":true},"plugins":[{"id":"web","enabled":false}],"transforms":[]`,
		`"model":"m","messages":[{"role":"user","content":[` + picture + `]}]`,
		`"model":"m","max_tokens":1,"fallbacks":[{"model":"a"}],"messages":[{"role":"user","content":[{"type":"image","source":{"data":"UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="}}]}]`,
		`"prompt":"a"` + extensions, `"input":"a"` + extensions,
		`"model":"m","input":[[1],[2]],"encoding_format":"base64","dimensions":2`,
		`"model":"m","query":"q","documents":["a",{"text":"\ud83d"}],"top_n":1`,
	} {
		f.Add([]byte("{" + seed + "}"))
	}
	dialects := []wire.Dialect{
		retrieval.Embeddings(), retrieval.Rerank(),
		openrouter.Chat, openrouter.Completions, openrouter.Responses, openrouter.Messages, openrouter.Embeddings, openrouter.Rerank,
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, dialect := range dialects {
			req, _, refusal := dialect(body, wire.NewResponse(httptest.NewRecorder(), wire.Pacing{}), wire.NewMemory(1<<30).Share("acme"))
			if refusal != nil {
				if refusal.Status() != 400 || refusal.Message == "" {
					t.Fatalf("got %#v", refusal)
				}
				continue
			}
			call := callOf(v1alpha1.EngineVLLM, req)
			if req.Choices() < 1 || req.Choices() > infer.MaxInputs || len(req.Fallbacks) > infer.MaxFallbacks ||
				!strings.Contains(encoded(t, call), `"cache_salt":"`+call.Salt.Reveal()) {
				t.Fatalf("%+v became %s", req, encoded(t, call))
			}
		}
	})
}

func FuzzPoolingReply(f *testing.F) {
	f.Add(`{"id":"a","data":[{"index":0,"embedding":"AACAPw=="}],"usage":{"prompt_tokens":1}}`)
	f.Add(`{"usage":null,"results":[{"index":0,"relevance_score":1e99},null],"data":{"a":[]}}[["usage"]]`)
	f.Fuzz(func(t *testing.T, body string) {
		reader := newPoolingReader(strings.NewReader(body))
		for range len(body) + 1 {
			item, err := reader.next(func(*frameUsage) {})
			if err != nil {
				return
			}
			if vector := item.vector(infer.Embedding); vector != nil && 4*len(vector) != len(item.Embedding) {
				t.Fatalf("%v came from %v", vector, item.Embedding)
			}
		}
		t.Fatal("the reader never ends")
	})
}
