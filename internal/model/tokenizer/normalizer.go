package tokenizer

import (
	"slices"
	"strings"
	"unicode"
)

type normalizerSpec struct {
	Type        string            `json:"type"`
	Normalizers []*normalizerSpec `json:"normalizers"`
	Prepend     string            `json:"prepend"`
	Pattern     patternSpec       `json:"pattern"`
	Content     string            `json:"content"`
	StripLeft   bool              `json:"strip_left"`
	StripRight  bool              `json:"strip_right"`
	Charsmap    []byte            `json:"precompiled_charsmap"`

	CleanText    *bool `json:"clean_text"`
	ChineseChars *bool `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    *bool `json:"lowercase"`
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
	case "NFC", "NFD", "NFKC", "NFKD":
		return normalizers{forms[s.Type]().normalize}, nil
	case "BertNormalizer":
		return s.bert(), nil
	case "Precompiled":
		m, err := newCharsmap(s.Charsmap)
		if err != nil {
			return nil, err
		}
		return normalizers{m.normalize}, nil
	case "Lowercase":
		return normalizers{lowercase}, nil
	case "StripAccents":
		return normalizers{dropping(accent)}, nil
	case "Strip":
		return normalizers{s.strip}, nil
	case "Prepend":
		return normalizers{func(text string) string { return s.Prepend + text }}, nil
	case "Replace":
		return s.replace()
	default:
		return nil, unsupported("normalizer", s.Type)
	}
}

// keepsStart reports whether the first character of the result, and no other, comes from the first
// of the text. The reference tracks where each character came from, and this package doesn't.
func (s *normalizerSpec) keepsStart() bool {
	if s == nil {
		return true
	}
	switch s.Type {
	case "Sequence":
		return !slices.ContainsFunc(s.Normalizers, func(child *normalizerSpec) bool { return !child.keepsStart() })
	case "Replace":
		return s.Pattern.String != "" && s.Content != ""
	default:
		return s.Type == "NFC" || s.Type == "Prepend"
	}
}

// addsLittle reports whether the result is longer only by Unicode's own expansions, and by a marker at its start.
func (s *normalizerSpec) addsLittle() bool {
	switch {
	case s == nil:
		return true
	case s.Type == "Sequence":
		return !slices.ContainsFunc(s.Normalizers, func(child *normalizerSpec) bool { return !child.addsLittle() })
	case s.Type == "Replace":
		return s.Pattern.String != "" && s.Content == wordMarker
	}
	return strings.HasPrefix(s.Type, "NF") || s.Type == "Prepend" && s.Prepend == wordMarker
}

func (s *normalizerSpec) strip(text string) string {
	if s.StripLeft {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if s.StripRight {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	return text
}

func (s *normalizerSpec) replace() (normalizers, error) {
	if s.Pattern.String != "" {
		return normalizers{func(text string) string {
			return strings.ReplaceAll(text, s.Pattern.String, s.Content)
		}}, nil
	}
	var match matcher
	switch s.Pattern.Regex {
	case ` {2,}`:
		match = func(text string) int {
			if !strings.HasPrefix(text, "  ") {
				return 0
			}
			return len(text) - len(strings.TrimLeft(text, " "))
		}
	case `\s+`:
		match = func(text string) int { return skip(text, 0, space) }
	default:
		return nil, unsupported("normalizer Replace with the pattern", s.Pattern.Regex)
	}
	return normalizers{func(text string) string { return replaceMatches(text, match, s.Content) }}, nil
}

func replaceMatches(text string, match matcher, content string) string {
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		size := match(text)
		if size > 0 {
			out.WriteString(content)
		} else {
			_, size = classAt(text, 0)
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// dropping returns a normalizer that drops the characters that have any class in set.
func dropping(set class) func(text string) string {
	keep := func(r rune) rune {
		if classes[r]&set != 0 {
			return -1
		}
		return r
	}
	return func(text string) string { return strings.Map(keep, text) }
}
