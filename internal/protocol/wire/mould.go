package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
)

// Blank stands for the text in the value that a Mould is made from.
const Blank = "\x00blank"

var quotedBlank = AppendString(nil, Blank)

// Fill puts texts in the places of Blank in a JSON value. It reports false if there are more places,
// which a client can bring about.
func Fill(encoded []byte, texts []string) (filled []byte, fits bool) {
	parts, size := bytes.Split(encoded, quotedBlank), len(encoded)
	if len(parts) != len(texts)+1 {
		return nil, false
	}
	for _, text := range texts {
		size += len(text) + len(text)/8
	}
	filled = append(make([]byte, 0, size), parts[0]...)
	for i, text := range texts {
		filled = append(AppendString(filled, text), parts[i+1]...)
	}
	return filled, true
}

// Mould writes events that differ only in one string, without encoding the rest again.
type Mould struct{ before, after []byte }

// Mould takes the form of an event that has Blank in one place. It returns nil for a padded reply, whose
// events all have to be measured.
func (r *Response) Mould(value any) *Mould {
	data, err := json.Marshal(value, encoding)
	parts := bytes.Split(data, quotedBlank)
	if err != nil || len(parts) != 2 || r.eventSize > 0 {
		return nil
	}
	return &Mould{parts[0], parts[1]}
}

// Cast is Event for a mould's value, with text in it.
func (r *Response) Cast(m *Mould, text string) {
	r.spoken = true
	r.borrow()
	r.events = AppendString(append(append(r.events, "data: "...), m.before...), text)
	r.events = append(append(r.events, m.after...), "\n\n"...)
}
