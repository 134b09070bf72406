package tokenizer

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

// The reference knows newer capitals than Go does, and makes two characters of U+0130. Each line is
// a code point and those that it becomes, in hexadecimal.
//
//go:embed lowercase.txt
var lowercaseLines string

var lowercaseTable = sync.OnceValue(func() map[rune]string {
	table := map[rune]string{}
	for line := range strings.Lines(lowercaseLines) {
		var runes []rune
		for field := range strings.FieldsSeq(line) {
			runes = append(runes, rune(mustHex(field)))
		}
		table[runes[0]] = string(runes[1:])
	}
	return table
})

// lowercase takes each character alone, as the reference does: a final sigma gets no special form.
func lowercase(text string) string {
	table := lowercaseTable()
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z':
			out.WriteByte(byte(r) + 'a' - 'A')
		case r >= utf8.RuneSelf && table[r] != "":
			out.WriteString(table[r])
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
