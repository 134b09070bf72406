package engine

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"

	"saltgate/internal/domain/infer"
)

type message struct {
	Role    infer.Role `json:"role"`
	Content any        `json:"content"` // a string, or parts if there is an image
	Name    string     `json:"name,omitzero"`
	// vLLM reads the first name, and llama.cpp the second.
	Reasoning        string `json:"reasoning,omitzero"`
	ReasoningContent string `json:"reasoning_content,omitzero"`
	ToolCalls        []tool `json:"tool_calls,omitempty"`
	ToolCallID       string `json:"tool_call_id,omitzero"`
}

type contentPart struct {
	Type  string  `json:"type"`
	Text  *string `json:"text,omitzero"`
	Image struct {
		URL string `json:"url"`
	} `json:"image_url,omitzero"`
	UUID string `json:"uuid,omitzero"`
}

func (c *Call) newMessage(m infer.Message) message {
	built := message{Role: m.Role, Content: m.Text, Name: m.Name, Reasoning: m.Reasoning, ToolCallID: m.ToolCallID}
	if m.Parts != nil {
		built.Content = c.newParts(m.Parts)
	}
	if c.llama() {
		built.Reasoning, built.ReasoningContent = "", m.Reasoning
	}
	for _, call := range m.ToolCalls {
		built.ToolCalls = append(built.ToolCalls, tool{call.ID, "function", function{Name: call.Name, Arguments: cmp.Or(call.Arguments, "{}")}})
	}
	return built
}

func (c *Call) newParts(parts []infer.Part) (built []contentPart) {
	for _, part := range parts {
		if part.Image == nil {
			built = append(built, contentPart{Type: "text", Text: &part.Text})
			continue
		}
		image := contentPart{Type: "image_url"}
		image.Image.URL = "data:" + part.Image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(part.Image.Data)
		if !c.llama() {
			// vLLM caches an image's processing under this name, or else under its content alone:
			// the salt covers only the prefix cache.
			name := hmac.New(sha256.New, []byte(c.Salt.Reveal()))
			name.Write(part.Image.Data)
			image.UUID = hex.EncodeToString(name.Sum(nil))
		}
		built = append(built, image)
	}
	return built
}
