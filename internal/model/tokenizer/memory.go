package tokenizer

import (
	"strings"

	"saltgate/internal/domain/infer"
)

const (
	// copiesOfText covers a rendering as it grows, its normalized form, and four bytes for each symbol of a long word.
	copiesOfText = 8
	// valueBytes is about what one of a template's values takes, with its place in a list or a dict.
	valueBytes = 256
)

// WorkingBytes is about the memory that counting a request takes while it runs.
func WorkingBytes(req *infer.Request) int {
	longest := len(req.Query)
	for _, prompt := range req.Prompts {
		longest = max(longest, len(prompt.Text))
	}

	// A chat is one text, and its calls and tools are JSON that a template is given as values.
	chat, values := 0, 0
	for _, message := range req.Messages {
		chat += len(message.Name) + len(message.Text) + len(message.Reasoning) + len(message.ToolCallID)
		values += 2
		for _, call := range message.ToolCalls {
			chat += len(call.ID) + len(call.Name) + len(call.Arguments)
			values += 4 + mostValues(call.Arguments)
		}
	}
	for _, tool := range req.Tools {
		chat += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
		values += 4 + mostValues(string(tool.Parameters))
	}
	return copiesOfText*max(longest, chat) + valueBytes*min(values, maxValues)
}

// mostValues bounds the values inside a JSON text: each follows a comma or an opening bracket.
func mostValues(json string) int {
	return strings.Count(json, ",") + strings.Count(json, "{") + strings.Count(json, "[")
}
