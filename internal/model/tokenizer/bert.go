package tokenizer

import "strings"

// bert returns the steps of a BertNormalizer.
func (s *normalizerSpec) bert() normalizers {
	var steps normalizers
	if unlessFalse(s.CleanText) {
		steps = append(steps, func(text string) string { return strings.Map(cleanRune, text) })
	}
	if unlessFalse(s.ChineseChars) {
		steps = append(steps, spaceOutIdeographs)
	}
	lowers := unlessFalse(s.Lowercase)
	if s.StripAccents == nil && lowers || s.StripAccents != nil && *s.StripAccents {
		steps = append(steps, forms["NFD"]().normalize, dropping(bertAccent))
	}
	if lowers {
		steps = append(steps, lowercase)
	}
	return steps
}

func cleanRune(r rune) rune {
	switch c := classes[r]; {
	case c&bertControl != 0:
		return -1
	case c&space != 0:
		return ' '
	default:
		return r
	}
}

func spaceOutIdeographs(text string) string {
	first := strings.IndexFunc(text, isIdeograph)
	if first < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(2 * len(text))
	out.WriteString(text[:first])
	for _, r := range text[first:] {
		if !isIdeograph(r) {
			out.WriteRune(r)
			continue
		}
		out.WriteByte(' ')
		out.WriteRune(r)
		out.WriteByte(' ')
	}
	return out.String()
}

// isIdeograph has the reference's blocks, which leave out the first 256 characters of Extension E.
func isIdeograph(r rune) bool {
	return r >= 0x3400 && (r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F || 0x2B920 <= r && r <= 0x2CEAF ||
		0x2F800 <= r && r <= 0x2FA1F)
}

// matchBertWord matches one punctuation mark, or all up to the next mark or whitespace.
func matchBertWord(text string) int {
	if c, size := classAt(text, 0); c&bertPunctuation != 0 {
		return size
	}
	return skipUntil(text, bertPunctuation|space)
}
