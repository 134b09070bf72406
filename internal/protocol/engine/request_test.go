package engine

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/protocol/dialect/openai"
	"saltgate/internal/protocol/wire"
)

const (
	hi       = `"model":"public","messages":[{"role":"user","content":"hi"}]`
	twoTools = `"tools":[{"type":"function","function":{"name":"f"}},{"type":"function","function":{"name":"g","parameters":{"z":1.0,"a":2}}}]`
)

func chatCall(t *testing.T, kind, fields string) *Call {
	t.Helper()
	req, _, refusal := openai.Variant{}.Chat()([]byte("{"+fields+"}"), nil, nil)
	if refusal != nil {
		t.Fatal(refusal.Message)
	}
	return callOf(kind, req)
}

func encoded(t *testing.T, call *Call) string {
	t.Helper()
	body, err := call.encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}

func TestEachEngineGetsItsOwnFieldsAndNoOthers(t *testing.T) {
	const start = `{"model":"m","messages":[{"role":"user","content":"hi"}],"max_tokens":100,"stream":true,"stream_options":{"include_usage":true`
	for kind, rest := range map[string]string{
		v1alpha1.EngineVLLM:     `,"continuous_usage_stats":true},"cache_salt":"` + vllmChat().Salt.Reveal() + `","priority":0,"request_id":"r1"}`,
		v1alpha1.EngineLlamaCpp: `},"cache_prompt":false,"timings_per_token":true}`,
	} {
		if got := encoded(t, chatCall(t, kind, hi)); got != start+rest {
			t.Errorf("%s got %s", kind, got)
		}
	}
}

func TestRequestWithoutASaltIsNeverBuilt(t *testing.T) {
	call := vllmChat()
	call.Salt = tenant.Salt{}
	if body, err := call.encode(); err == nil {
		t.Errorf("got %s", body)
	}
}

func TestEffortGoesOnlyToAModelThatReasons(t *testing.T) {
	call := chatCall(t, v1alpha1.EngineVLLM, hi+`,"reasoning_effort":"low"`)
	if call.Reasons = false; strings.Contains(encoded(t, call), "reasoning_effort") {
		t.Errorf("got %s", encoded(t, call))
	}
}

func TestRequestIsAdaptedToLlama(t *testing.T) {
	named := func(name string) string {
		return hi + "," + twoTools + `,"tool_choice":{"type":"function","function":{"name":"` + name + `"}}`
	}
	const asReply = `"tool_choice":"none","response_format":{"type":"json_schema","json_schema":{"name":"arguments","schema":`
	for fields, want := range map[string]string{
		named("g"): `"tools":[{"type":"function","function":{"name":"g","parameters":{"z":1.0,"a":2}}}],` + asReply + `{"z":1.0,"a":2}}}`,
		named("f"): `"tools":[{"type":"function","function":{"name":"f"}}],` + asReply + `{"type":"object"}}}`,
		hi + "," + twoTools + `,"tool_choice":"required"`:               twoTools + `,"tool_choice":"required","max_tokens"`,
		hi + `,"response_format":{"type":"json_object"}`:                `"response_format":{"type":"json_schema","json_schema":{"name":"response","schema":{"type":"object"}}}`,
		hi + `,"repetition_penalty":1.5`:                                `"repeat_penalty":1.5`,
		hi + `,"seed":-1`:                                               `"seed":0`,
		hi + `,"logprobs":true`:                                         `"logprobs":true,"top_logprobs":1`,
		`"model":"m","messages":[{"role":"assistant","reasoning":"r"}]`: `{"role":"assistant","content":"","reasoning_content":"r"}`,
	} {
		if got := encoded(t, chatCall(t, v1alpha1.EngineLlamaCpp, fields)); !strings.Contains(got, want) {
			t.Errorf("%s\ngave  %s\nlacks %s", fields, got, want)
		}
	}
}

// fuzzDecoder checks that any body is either the client's fault or a request that both engines can be sent.
func fuzzDecoder(f *testing.F, decode wire.Dialect, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte("{" + seed + "}"))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		req, _, refusal := decode(body, nil, wire.NewMemory(1<<30).Share("acme"))
		if refusal != nil {
			if refusal.Status() != 400 || refusal.Message == "" {
				t.Fatalf("got %#v", refusal)
			}
			return
		}
		if req.Choices() < 1 || req.Choices() > infer.MaxChoices || req.MaxTokens < 0 {
			t.Fatalf("got %d choices of %d tokens", req.Choices(), req.MaxTokens)
		}
		for _, kind := range []string{v1alpha1.EngineVLLM, v1alpha1.EngineLlamaCpp} {
			call := callOf(kind, req)
			var sent map[string]jsontext.Value
			if err := json.Unmarshal([]byte(encoded(t, call)), &sent); err != nil {
				t.Fatal(err)
			}
			isolated := string(sent["cache_salt"]) == `"`+call.Salt.Reveal()+`"` || string(sent["cache_prompt"]) == "false"
			if !isolated || string(sent["model"]) != `"m"` || string(sent["max_tokens"]) != "100" {
				t.Fatalf("%s got %s", kind, encoded(t, call))
			}
		}
	})
}

const settings = `,"n":2,"max_tokens":1e3,"stop":["a",""],"seed":-1,"temperature":0.5,"top_p":0,"logit_bias":{"5":-1},"stream":true,` +
	`"stream_options":{"include_usage":true},"metadata":{"a":[null]},"store":false`

func FuzzChatDecoder(f *testing.F) {
	fuzzDecoder(f, openai.Variant{}.Chat(),
		hi+settings+`,"logprobs":true,"top_logprobs":2,"chat_template_kwargs":{"thinking":true}`,
		hi+","+twoTools+`,"tool_choice":{"type":"function","function":{"name":"g"}}`,
		hi+`,"response_format":{"type":"json_schema","json_schema":{"name":"a","strict":true,"schema":{"\ud83d":"`+"\xff"+`","b":[1e999,{}]}}}`,
		`"model":"m","messages":[{"role":"developer","content":[{"type":"text","text":"x\ud83d"}]},{"role":"tool","tool_call_id":"c","content":""},`+
			`{"role":"assistant","content":null,"reasoning_details":[{"text":"r"}],"tool_calls":[{"id":"c","function":{"name":"f","arguments":"{"}}]}]`,
		hi+`,"cache\u005fsalt":"x"`)
}

func FuzzCompletionDecoder(f *testing.F) {
	fuzzDecoder(f, openai.Variant{}.Completions(),
		`"model":"m","prompt":"x\ud83d","echo":true`+settings,
		`"model":"m","prompt":["a","b"],"logprobs":0,"response_format":{"type":"json_object"}`,
		`"model":"m","prompt":[1,2.0]`, `"model":"m","prompt":[[1],[2,3]],"best_of":1`)
}
