package tokenizer

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"saltgate/internal/domain/infer"
)

type rendering struct {
	Name         string `json:"name"`
	Template     string `json:"template"`
	Conversation string `json:"conversation"`
	Want         string `json:"want"`
}

type conversation struct {
	Flags map[string]bool `json:"flags"`
	Tools []struct {
		Function function `json:"function"`
	} `json:"tools"`
	Messages []struct {
		Role       infer.Role `json:"role"`
		Name       string     `json:"name"`
		Content    string     `json:"content"`
		Reasoning  string     `json:"reasoning_content"`
		ToolCallID string     `json:"tool_call_id"`
		ToolCalls  []struct {
			ID       string   `json:"id"`
			Function function `json:"function"`
		} `json:"tool_calls"`
	} `json:"messages"`
}

type function struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  jsontext.Value `json:"parameters"`
	Arguments   string         `json:"arguments"`
}

func readConversation(t *testing.T, title string) *infer.Request {
	t.Helper()
	file, err := os.ReadFile("testdata/conversations.json")
	if err != nil {
		t.Fatal(err)
	}
	var all map[string]conversation
	if err := unmarshal(file, &all); err != nil {
		t.Fatal(err)
	}
	req := &infer.Request{Kind: infer.Chat, TemplateFlags: all[title].Flags}
	for _, tool := range all[title].Tools {
		f := tool.Function
		req.Tools = append(req.Tools, infer.Tool{Name: f.Name, Description: f.Description, Parameters: infer.Schema(f.Parameters)})
	}
	for _, m := range all[title].Messages {
		message := infer.Message{Role: m.Role, Name: m.Name, Text: m.Content, Reasoning: m.Reasoning, ToolCallID: m.ToolCallID}
		for _, call := range m.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, infer.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		req.Messages = append(req.Messages, message)
	}
	return req
}

func withTemplate(t *testing.T, source string) *Counter {
	t.Helper()
	config := `{"bos_token": "<s>", "eos_token": {"content": "</s>"}, "pad_token": null}`
	return mustLoad(t, LoadByteBound, Files{Config: []byte(config), ChatTemplate: []byte(source)})
}

func withCall(arguments string) *infer.Request {
	return &infer.Request{Messages: []infer.Message{{Role: infer.Assistant, ToolCalls: []infer.ToolCall{{Arguments: arguments}}}}}
}

func TestTemplatesRenderAsInTransformers(t *testing.T) {
	for _, r := range readFixture[[]rendering](t, "renderings") {
		got, err := withTemplate(t, r.Template).chat.render(readConversation(t, r.Conversation))
		if err != nil || got != r.Want {
			t.Errorf("%s: %v\n got %q\nwant %q", r.Name, err, got, r.Want)
		}
	}
}

func TestAChatGetsNoSpecialTokensBeyondItsTemplates(t *testing.T) {
	c := mustLoad(t, Load, Files{
		Tokenizer:    readFixture[family](t, "families/llama3").Tokenizer,
		ChatTemplate: []byte("<s>{{ messages[0].content }}"),
	})
	if got, want := countOne(t, c, question("tide"), noLimit), int64(len(c.Encode("<s>tide"))); got != exactly(want) {
		t.Errorf("Count = %v, want %d", got, want)
	}
}

func TestAChatWithoutATemplateIsRefused(t *testing.T) {
	c, _ := loadFamily(t, "gpt2")
	if _, err := c.Count(question("tide"), noLimit); !errors.Is(err, ErrNoTemplate) || c.HasTemplate() {
		t.Errorf("got %v, HasTemplate = %v", err, c.HasTemplate())
	}
}

func TestTheTemplateIsChosenAsInTransformers(t *testing.T) {
	const named = `{"chat_template": [{"name": "tool_use", "template": "tools"},
		{"name": "default", "template": "plain"}, {"name": "rag", "template": "{% unused"}]}`
	for _, test := range []struct{ config, file, conversation, want string }{
		{`{"chat_template": "inline"}`, "", "tools", "inline"},
		{`{"chat_template": "inline"}`, "file\n", "question", "file"},
		{named, "", "question", "plain"},
		{named, "", "tools", "tools"},
	} {
		c := mustLoad(t, LoadByteBound, Files{Config: []byte(test.config), ChatTemplate: []byte(test.file)})
		if got, err := c.chat.render(readConversation(t, test.conversation)); got != test.want || err != nil {
			t.Errorf("rendered %q, %v; want %q", got, err, test.want)
		}
	}
}

func TestATemplateThatCannotCompileIsRefusedAtLoad(t *testing.T) {
	for _, source := range []string{
		"{% if true %}", "{{ 'open }}", "{% novel %}",
		"{{" + strings.Repeat("(", 1000) + "1" + strings.Repeat(")", 1000) + "}}",
		strings.Repeat("x", maxTemplateBytes+1),
	} {
		if _, err := LoadByteBound(Files{ChatTemplate: []byte(source)}); !errors.Is(err, ErrUnsupported) {
			t.Errorf("%.20s: got %v", source, err)
		}
	}
}

func TestAFailingTemplateIsRefusedWithoutQuotingThePrompt(t *testing.T) {
	for name, source := range map[string]string{
		"raises":         "{{ raise_exception('bad: ' + messages[0].content) }}",
		"calls a string": "{{ messages[0].content() }}",
		"panics":         "{{ [] | tojson(separators=(1, 2)) }}",
		"recurses":       "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
		"huge range":     "{{ range(10 ** 12) | length }}",
		"spins":          "{% set r = range(9999) %}{% for i in r %}{% for j in r %}{% endfor %}{% endfor %}",
		"copies":         "{% set s = 'x' * 1000000 %}{% for i in range(9999) %}{% set t = 'y' + s %}{% endfor %}",
		"cyclic JSON":    "{% set n = namespace() %}{% set n.n = n %}{{ n | tojson }}",
	} {
		_, err := withTemplate(t, source).Count(question("secret"), noLimit)
		if !errors.Is(err, ErrTemplateRefused) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOversizedJSONNeverReachesTheTemplate(t *testing.T) {
	c := withTemplate(t, "fine")
	deep := strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000)
	for name, req := range map[string]*infer.Request{
		"deep arguments": withCall(deep),
		"wide arguments": withCall("[" + strings.Repeat("0,", maxValues) + "0]"),
		"deep schema":    {Tools: []infer.Tool{{Parameters: infer.Schema(deep)}}},
	} {
		if _, err := c.Count(req, noLimit); !errors.Is(err, ErrTemplateRefused) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOddArgumentsNeverFailAConversation(t *testing.T) {
	c := withTemplate(t, "{{ messages[0].tool_calls[0].function.arguments | tojson }}")
	for arguments, want := range map[string]string{
		`{"a":`:                       `{}`,
		`{"a":1} tail`:                `{}`,
		`[1]`:                         `{}`,
		`{"a":1,"a":1e999}`:           `{"a": Infinity}`,
		`{"a":123456789012345678901}`: `{"a": "123456789012345678901"}`,
	} {
		if got, err := c.chat.render(withCall(arguments)); got != want || err != nil {
			t.Errorf("%s rendered as %s, %v", arguments, got, err)
		}
	}
}

func TestFlagsCannotReplaceTheConversation(t *testing.T) {
	req := question("tide")
	req.TemplateFlags = map[string]bool{"messages": false, "add_generation_prompt": false}
	got, err := withTemplate(t, "{{ messages[0].content }} {{ add_generation_prompt }}").chat.render(req)
	if got != "tide True" || err != nil {
		t.Errorf("rendered %q, %v", got, err)
	}
}

func TestReasoningEffortTurnsThinkingOnUnlessAFlagSaysOtherwise(t *testing.T) {
	c := withTemplate(t, "{{ reasoning_effort }} {{ enable_thinking }}")
	for want, req := range map[string]*infer.Request{
		"high True":  {ReasoningEffort: "high"},
		"none False": {ReasoningEffort: "none"},
		"low False":  {ReasoningEffort: "low", TemplateFlags: map[string]bool{"enable_thinking": false}},
	} {
		if got, err := c.chat.render(req); got != want || err != nil {
			t.Errorf("rendered %q, %v; want %q", got, err, want)
		}
	}
}
