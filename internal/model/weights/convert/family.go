package convert

import (
	"errors"
	"slices"
)

// step is one stage of a tokenizer.json pipeline, with the settings that change its result.
type step struct {
	Type             string `json:"type"`
	IndividualDigits bool   `json:"individual_digits"`
	PrefixSpace      bool   `json:"add_prefix_space"`
	UseRegex         *bool  `json:"use_regex"` // true when absent
	Behavior         string `json:"behavior"`
	Invert           bool   `json:"invert"`
	Pattern          struct {
		Regex string `json:"Regex"`
	} `json:"pattern"`

	Normalizers   []step `json:"normalizers"`
	PreTokenizers []step `json:"pretokenizers"`
	Processors    []step `json:"processors"`
	Single        []struct {
		SpecialToken *struct {
			ID string `json:"id"`
		} `json:"SpecialToken"`
	} `json:"single"`
}

func (s step) flatten() []step {
	if s.Type == "" {
		return nil
	}
	if s.Type != "Sequence" {
		return []step{s}
	}
	var steps []step
	for _, inner := range slices.Concat(s.Normalizers, s.PreTokenizers, s.Processors) {
		steps = append(steps, inner.flatten()...)
	}
	return steps
}

func (s step) signature() string {
	switch {
	case s.Type == "Digits" && s.IndividualDigits:
		return "each digit"
	case s.Type == "ByteLevel" && !s.PrefixSpace && (s.UseRegex == nil || *s.UseRegex):
		return "GPT-2 words"
	case s.Type == "ByteLevel" && !s.PrefixSpace:
		return "bytes"
	case s.Type == "Split" && s.Behavior == "Isolated" && !s.Invert:
		return s.Pattern.Regex
	default:
		return s.Type
	}
}

// The patterns of Llama 3 and Qwen2 differ only in how many digits go together.
const (
	beforeDigits = `(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|`
	afterDigits  = `| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`
)

var families = []struct {
	name         string
	steps        []string
	ignoreMerges bool
}{
	{"smollm", []string{"each digit", "GPT-2 words"}, false},
	{"gpt-2", []string{"GPT-2 words"}, false},
	{"llama-bpe", []string{beforeDigits + `\p{N}{1,3}` + afterDigits, "bytes"}, true},
	{"qwen2", []string{beforeDigits + `\p{N}` + afterDigits, "bytes"}, false},
	// llama.cpp skips Qwen's NFC step, in its own conversions too.
	{"qwen2", []string{"NFC", beforeDigits + `\p{N}` + afterDigits, "bytes"}, false},
}

var errFamily = errors.New("its tokenizer is not the byte-level BPE of SmolLM, GPT-2, Llama 3 or Qwen2")

// family is llama.cpp's name for the way t splits text. GGUF names a splitter rather than
// describing it, and a wrong name changes tokens silently, so only an exact match counts.
func (t *tokenizer) family() (string, error) {
	m := t.Model
	if (m.Type != "BPE" && m.Type != "") || m.ByteFallback || m.Prefix != "" || m.Suffix != "" {
		return "", errFamily
	}
	var steps []string
	for _, s := range slices.Concat(t.Normalizer.flatten(), t.PreTokenizer.flatten()) {
		steps = append(steps, s.signature())
	}
	for _, f := range families {
		if slices.Equal(f.steps, steps) && f.ignoreMerges == m.IgnoreMerges {
			return f.name, nil
		}
	}
	return "", errFamily
}
