package wire

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

func FuzzStringsAreReadAndWrittenAsTheLibraryDoes(f *testing.F) {
	for _, seed := range []string{
		``, `plain text of some length`, `a\"b\\c\/d\b\f\n\r\t`, `\u0041\u00e9\uD83D\uDE00`, `\ud83d`, `\ud83d\u0041`, `\ude00\ud83d\ude00`, `\ud83d\n`,
		`\u12`, `\x`, `\`, "\x00\x1f\x7f", "12345678\"", "é€😀\u2028", "\xff", "1234567\xe2\x82", "/<>&", "\x80\x22\x5c\xa2\xdc\xa0\x9f!#[]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, _ := jsontext.AppendQuote(nil, text)
		if got := AppendString(nil, text); !bytes.Equal(got, want) {
			t.Errorf("wrote %s, want %s", got, want)
		}

		data := []byte(`"` + text + `"`)
		value, err := jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowInvalidUTF8(true)).ReadValue()
		size, plain := StringLength(data)
		if err != nil || !utf8.Valid(value) {
			value = nil
		}
		if size != len(value) {
			t.Fatalf("measured %d bytes, want %d", size, len(value))
		}
		if want, _ := jsontext.AppendUnquote(nil, value); size > 0 && Unquote(value, plain) != string(want) {
			t.Errorf("read %q, want %q", Unquote(value, plain), want)
		}
	})
}

func TestFillRefusesABlankThatAClientWrote(t *testing.T) {
	encoded := append(append([]byte("["), quotedBlank...), ',')
	if filled, fits := Fill(append(bytes.Clone(encoded), "1]"...), []string{"a\n"}); !fits || string(filled) != `["a\n",1]` {
		t.Errorf("got %s", filled)
	}
	for _, theirs := range []string{Blank, `x"` + Blank} {
		if _, fits := Fill(append(AppendString(bytes.Clone(encoded), theirs), ']'), []string{"a"}); fits {
			t.Errorf("%q was taken for ours", theirs)
		}
	}
}
