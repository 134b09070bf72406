package tokenizer

import (
	"strings"
	"unicode/utf8"
)

// The alternatives that the split patterns have in common.

// matchContraction matches 's|'t|'re|'ve|'m|'ll|'d.
func matchContraction(text string, anyCase bool) int {
	if len(text) < 2 || text[0] != '\'' {
		return 0
	}
	var fold byte
	if anyCase {
		fold = 'a' - 'A'
	}
	var third byte
	switch text[1] | fold {
	case 's', 't', 'm', 'd':
		return 2
	case 'r', 'v':
		third = 'e'
	case 'l':
		third = 'l'
	default:
		const longS = "'\u017f" // Unicode folds it to s
		if anyCase && strings.HasPrefix(text, longS) {
			return len(longS)
		}
		return 0
	}
	if len(text) > 2 && text[2]|fold == third {
		return 3
	}
	return 0
}

// matchUpTo matches [set]{1,most}.
func matchUpTo(text string, most int, set class) int {
	end := 0
	for range most {
		c, size := classAt(text, end)
		if c&set == 0 {
			break
		}
		end += size
	}
	return end
}

// matchPunctuationOrSpace matches " ?[set]+[trailing]*|\s*[\r\n]+|\s+(?!\S)|\s+".
func matchPunctuationOrSpace(text string, set class, trailing string) int {
	at := 0
	if text[0] == ' ' {
		at = 1
	}
	if end := skip(text, at, set); end > at {
		for end < len(text) && strings.IndexByte(trailing, text[end]) >= 0 {
			end++
		}
		return end
	}
	end := skip(text, 0, space)
	for i := end; i > 0; i-- {
		if isLineBreak(text[i-1]) {
			return i
		}
	}
	return leaveLastSpace(text, end)
}

// leaveLastSpace matches \s+(?!\S)|\s+, given the end of the whitespace that text starts with.
func leaveLastSpace(text string, end int) int {
	if _, size := utf8.DecodeLastRuneInString(text[:end]); end < len(text) && size < end {
		return end - size
	}
	return end
}

func isLineBreak(b byte) bool   { return b == '\r' || b == '\n' }
func isASCIILetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
