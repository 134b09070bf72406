package tokenizer

import "strings"

type normalizerSpec struct {
	Type        string            `json:"type"`
	Normalizers []*normalizerSpec `json:"normalizers"`
	Prepend     string            `json:"prepend"`
	Pattern     patternSpec       `json:"pattern"`
	Content     string            `json:"content"`
}

// patternSpec has one of its fields set.
type patternSpec struct {
	String string `json:"String"`
	Regex  string `json:"Regex"`
}

type normalizers []func(text string) string

func (n normalizers) apply(text string) string {
	for _, normalize := range n {
		if text != "" {
			text = normalize(text)
		}
	}
	return text
}

func (s *normalizerSpec) build() (normalizers, error) {
	if s == nil {
		return nil, nil
	}
	switch s.Type {
	case "Sequence":
		var all normalizers
		for _, child := range s.Normalizers {
			built, err := child.build()
			if err != nil {
				return nil, err
			}
			all = append(all, built...)
		}
		return all, nil
	case "NFC":
		return normalizers{nfcTables().normalize}, nil
	case "Prepend":
		return normalizers{func(text string) string { return s.Prepend + text }}, nil
	case "Replace":
		if s.Pattern.String == "" {
			return nil, unsupported("normalizer Replace with the pattern", s.Pattern.Regex)
		}
		return normalizers{func(text string) string {
			return strings.ReplaceAll(text, s.Pattern.String, s.Content)
		}}, nil
	default:
		return nil, unsupported("normalizer", s.Type)
	}
}
