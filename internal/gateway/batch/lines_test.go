package batch

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func linesOf(t *testing.T, content string) (found []string) {
	file := strings.NewReader(content)
	kind, err := encodingOf(file)
	for line := range findLines(file, kind) {
		var text []byte
		if text, err = readLine(file, kind, line); err == nil {
			found = append(found, fmt.Sprint(line.Number, strings.TrimSpace(string(text))))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFileHasTheSameLinesHoweverItWasSaved(t *testing.T) {
	// In UTF-16, Ċ and č each have a byte that would end a line.
	const first, second = `{"a":"Ċč 😀"}`, `{"b":"ï»¿"}`
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	for layout, want := range map[string]string{
		"%s\n%s\n": "1%s 2%s", "%s\n%s": "1%s 2%s", "%s\r\n%s\r\n": "1%s 2%s", "%s\r%s\r": "1%s 2%s", "%s\n\uFEFF%s": "1%s 2%s",
		"\n \t%s \r\n\r\n \n%s\n\n\n": "2%s 5%s",
	} {
		for _, saved := range encodings {
			content, _ := saved.NewEncoder().String(fmt.Sprintf(layout, first, second))
			if got := strings.Join(linesOf(t, content), " "); got != fmt.Sprintf(want, first, second) {
				t.Errorf("%q as %v gave %s", layout, saved, got)
			}
		}
	}
}
