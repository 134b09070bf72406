package openai

import (
	"cmp"
	"slices"
	"strings"

	"saltgate/internal/infer"
	"saltgate/internal/wire"
)

type part struct {
	kind, text string
	hasText    bool
}

// PartTable is the field policy for one part of a message, in chat and in the Responses API alike.
var PartTable = wire.Lenient([]wire.Field[part]{
	wire.Honour("type", func(r *wire.Reader, p *part) { p.kind = r.String() }),
	wire.Honour("text", readPartText),
	wire.Honour("refusal", readPartText),
})

// The text may come under both names, with one of them empty.
func readPartText(r *wire.Reader, p *part) { p.text, p.hasText = cmp.Or(r.String(), p.text), true }

// ReadText reads a string, or a list of parts whose types are all among textKinds.
func ReadText(r *wire.Reader, textKinds ...string) string {
	if r.Kind() != '[' {
		return r.String()
	}
	var texts []string
	r.Array(infer.MaxParts, func() {
		var p part
		PartTable.Read(r, &p)
		switch {
		case p.kind == "":
			r.Fail(infer.InvalidValue, "needs a type") // vLLM would guess one from the keys
		case !slices.Contains(textKinds, p.kind):
			r.Fail(infer.Unsupported, "has the type %.40q, and only text is supported", p.kind)
		case !p.hasText:
			r.Fail(infer.InvalidValue, "needs its text")
		}
		texts = append(texts, p.text)
	})
	return strings.Join(texts, "\n")
}
