package registry

import (
	"cmp"
	"slices"
	"strings"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/infer"
)

// Fit returns a request with only the system turns that the model's template takes. No text is lost,
// and req is left as it is.
func (m *Model) Fit(req *infer.Request) *infer.Request {
	isSystem := func(message infer.Message) bool { return message.Role == infer.System }
	if cmp.Or(m.Spec.SystemTurns, v1alpha1.SystemTurnsAny) == v1alpha1.SystemTurnsAny || !slices.ContainsFunc(req.Messages, isSystem) {
		return req
	}
	var texts []string
	for _, message := range req.Messages {
		if isSystem(message) {
			texts = append(texts, message.Text)
		}
	}
	first, rest := infer.Message{Role: infer.System, Text: strings.Join(texts, "\n\n")}, slices.DeleteFunc(slices.Clone(req.Messages), isSystem)
	if m.Spec.SystemTurns == v1alpha1.SystemTurnsNone {
		if first.Role = infer.User; len(rest) > 0 && rest[0].Role == infer.User {
			first, rest = rest[0].WithPrefix(first.Text+"\n\n"), rest[1:]
		}
	}
	fitted := *req
	fitted.Messages = append([]infer.Message{first}, rest...)
	return &fitted
}
