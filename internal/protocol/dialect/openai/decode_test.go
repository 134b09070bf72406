package openai

import (
	"fmt"
	"strings"
	"testing"

	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/wire"
)

func decodeChat(body []byte) (*infer.Request, *infer.Error) {
	return decode(wire.NewReader(body), infer.Chat, chatTable)
}

func decodeCompletion(body []byte) (*infer.Request, *infer.Error) {
	return decode(wire.NewReader(body), infer.Completion, completionTable)
}

func decodeAny(body string) (*infer.Request, *infer.Error) {
	if strings.Contains(body, `"prompt"`) {
		return decodeCompletion([]byte(body))
	}
	return decodeChat([]byte(body))
}

func TestEachLimitIsExactAndItsRefusalStatesIt(t *testing.T) {
	repeat := func(item string) func(int) string {
		return func(n int) string { return strings.Repeat(item+",", n-1) + item }
	}
	number := func(n int) string { return fmt.Sprint(n) }
	schema := func(n int) string { return `{"a":"` + strings.Repeat("x", n-len(`{"a":""}`)) + `"}` }
	biases := func(n int) string {
		var members []string
		for token := range n {
			members = append(members, fmt.Sprintf(`"%d":1`, token))
		}
		return strings.Join(members, ",")
	}
	for _, c := range []struct {
		limit int
		body  string
		fill  func(int) string
	}{
		{infer.MaxMessages, `{"model":"m","messages":[%s]}`, repeat(`{"role":"assistant"}`)},
		{infer.MaxParts, inMessage + `"content":[%s]}]}`, repeat(`{"type":"text","text":""}`)},
		{infer.MaxTools, "{" + hi + `,"tools":[%s]}`, repeat(`{"function":{"name":"f"}}`)},
		{infer.MaxTools, inMessage + `"tool_calls":[%s]}]}`, repeat(`{"id":"c","function":{"name":"f"}}`)},
		{infer.MaxSchemaBytes, "{" + hi + `,"tools":[{"function":{"name":"f","parameters":%s}}]}`, schema},
		{infer.MaxSchemaBytes, "{" + hi + `,"response_format":{"type":"json_schema","json_schema":{"schema":%s}}}`, schema},
		{infer.MaxN, "{" + hi + `,"n":%s}`, number},
		{infer.MaxChoices, `{"model":"m","prompt":[%s]}`, repeat(`"a"`)},
		{infer.MaxStops, "{" + hi + `,"stop":[%s]}`, repeat(`"a"`)},
		{infer.MaxStopBytes, "{" + hi + `,"stop":"%s"}`, func(n int) string { return strings.Repeat("x", n) }},
		{infer.MaxLogitBiases, "{" + hi + `,"logit_bias":{%s}}`, biases},
		{infer.MaxTopLogprobs, "{" + hi + `,"logprobs":true,"top_logprobs":%s}`, number},
		{infer.MaxTopLogprobs, `{"model":"m","prompt":"a","logprobs":%s}`, number},
		{wire.MaxDepth, "{" + hi + `,"metadata":%s}`, func(n int) string { return strings.Repeat("[", n-1) + strings.Repeat("]", n-1) }},
	} {
		if _, refusal := decodeAny(fmt.Sprintf(c.body, c.fill(c.limit))); refusal != nil {
			t.Errorf("%s at its limit: %s", c.body, refusal.Message)
		}
		_, refusal := decodeAny(fmt.Sprintf(c.body, c.fill(c.limit+1)))
		if refusal == nil || refusal.Code != infer.InvalidValue || !strings.Contains(refusal.Message, fmt.Sprint(" ", c.limit)) {
			t.Errorf("%s over its limit gave %#v", c.body, refusal)
		}
	}
}

func TestInvalidValueIsRefusedWithItsPath(t *testing.T) {
	for fields, param := range map[string]string{
		`"messages":[{"role":"user","content":"hi"}]`:                      "model",
		`"model":"m","messages":[]`:                                        "messages",
		`"model":"m","messages":[null]`:                                    "messages[0]",
		`"model":"m","messages":[{"content":"hi"}]`:                        "messages[0]",
		`"model":"m","messages":[{"role":"user"}]`:                         "messages[0]",
		`"model":"m","messages":[{"role":"tool","content":"x"}]`:           "messages[0]",
		`"model":"m","messages":[{"role":"robot","content":"x"}]`:          "messages[0].role",
		`"model":"m","messages":[{"role":"user","content":[{"text":""}]}]`: "messages[0].content[0]",
		`"model":"m","prompt":""`:                                          "prompt",
		`"model":"m","prompt":[]`:                                          "prompt",
		`"model":"m","prompt":[[]]`:                                        "prompt[0]",
		`"model":"m","prompt":["a",1]`:                                     "prompt[1]",
		`"model":"m","prompt":[-1]`:                                        "prompt[0]",
		`"model":"m","prompt":["a","b","c","d","e"],"n":128`:               "n",
		hi + `,"max_tokens":0`:                                             "max_tokens",
		hi + `,"temperature":"1"`:                                          "temperature",
		hi + `,"top_logprobs":1`:                                           "top_logprobs",
		hi + `,"logit_bias":{"-1":1}`:                                      "logit_bias.-1",
		hi + `,"tool_choice":"required"`:                                   "tool_choice",
		hi + "," + oneTool + `,"tool_choice":{"function":{"name":"g"}}`:    "tool_choice",
		hi + `,"tools":[{"function":{"name":"f","parameters":[]}}]`:        "tools[0].function.parameters",
		hi + `,"response_format":{"type":"json_schema"}`:                   "response_format",
	} {
		if _, refusal := decodeAny("{" + fields + "}"); refusal == nil || refusal.Code != infer.InvalidValue || refusal.Param != param {
			t.Errorf("%s gave %#v; want the path %s", fields, refusal, param)
		}
	}
}

func TestEmptyAliasDoesNotEraseItsTwin(t *testing.T) {
	for _, fields := range []string{
		`"reasoning":"r","reasoning_content":"","content":[{"type":"text","text":"a","refusal":""}]`,
		`"reasoning_content":"r","reasoning":"","content":[{"type":"refusal","refusal":"a","text":""}]`,
	} {
		if req, refusal := decodeAny(inMessage + fields + "}]}"); refusal != nil || req.Messages[0].Reasoning != "r" || req.Messages[0].Text != "a" {
			t.Errorf("%s gave %+v and %v", fields, req, refusal)
		}
	}
}
