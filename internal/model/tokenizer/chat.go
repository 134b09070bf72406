package tokenizer

import (
	"fmt"
	"strings"

	"github.com/ardanlabs/jinja"

	"saltgate/internal/domain/infer"
)

// The names under which transformers looks for a template.
const (
	defaultTemplate = "default"
	toolsTemplate   = "tool_use"
)

// chat renders a conversation as the engine would.
type chat struct {
	plain, withTools *jinja.Template
	tokens           map[string]string // bos_token and its kin
}

// newChat returns nil if the model has no template. A separate file beats the configuration.
func newChat(cfg config, file []byte) (*chat, error) {
	sources := map[string]string{defaultTemplate: string(trimBOM(file))}
	var err error
	if strings.TrimSpace(sources[defaultTemplate]) == "" {
		if sources, err = cfg.templates(); err != nil {
			return nil, err
		}
	}
	if sources[defaultTemplate] == "" {
		return nil, nil
	}
	c := &chat{tokens: cfg.namedTokens()}
	if c.plain, err = compile(sources[defaultTemplate]); err != nil {
		return nil, err
	}
	c.withTools = c.plain
	if source := sources[toolsTemplate]; source != "" {
		if c.withTools, err = compile(source); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func compile(source string) (template *jinja.Template, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if err != nil {
			template, err = nil, fmt.Errorf("%w: chat template: %w", ErrUnsupported, err)
		}
	}()
	if source, err = rewriteTemplate(source); err != nil {
		return nil, err
	}
	return jinja.Compile(source)
}

func (c *chat) render(req *infer.Request) (string, error) {
	box := &sandbox{}
	text, err := c.run(req, box)
	if box.exceeded != nil {
		return "", fmt.Errorf("%w: %w", ErrTemplateRefused, box.exceeded)
	}
	if err != nil {
		return "", ErrTemplateRefused
	}
	return text, nil
}

// run returns the template's own error, which can quote the messages.
func (c *chat) run(req *infer.Request, box *sandbox) (text string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			text, err = "", fmt.Errorf("%v", cause)
		}
	}()
	vars, template := c.variables(req, box), c.plain
	if len(req.Tools) > 0 {
		template = c.withTools
	}
	if box.exceeded != nil {
		return "", box.exceeded
	}
	return template.RenderValues(vars)
}

func (c *chat) variables(req *infer.Request, box *sandbox) map[string]jinja.Value {
	vars := map[string]jinja.Value{}
	// Flags go in first, so that none can replace what follows.
	for name, on := range req.TemplateFlags {
		vars[name] = jinja.NewBool(on)
	}
	for name, token := range c.tokens {
		vars[name] = jinja.NewString(token)
	}
	if req.ReasoningEffort != "" {
		vars["reasoning_effort"] = jinja.NewString(req.ReasoningEffort)
		if _, set := req.TemplateFlags["enable_thinking"]; !set { // vLLM infers it from the effort
			vars["enable_thinking"] = jinja.NewBool(req.ReasoningEffort != "none")
		}
	}
	vars["add_generation_prompt"] = jinja.NewBool(true)
	vars["messages"] = listOf(box, req.Messages, messageValue)
	vars["tools"], vars["documents"] = jinja.None(), jinja.None()
	if len(req.Tools) > 0 {
		vars["tools"] = listOf(box, req.Tools, toolValue)
	}
	box.install(vars)
	return vars
}
