package answers

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzSyntaxAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{
		`{}`, `[]`, ` {"a": [1, -0.5e+3, 2E7, true, false, null, {"b": "\u00e9\n\""}], "c": {}} `, `0`, `"é"`,
		`{city`, `{"a":1,}`, `[1,]`, `{"a" 1}`, `{"a":01}`, `{"a":1.}`, `{"a":-}`, `{"a":1e}`, `{"a":tru}`, `{"a":1]`,
		`[1}`, `{}{}`, `{},`, `}`, `{'a':1}`, "\"a\nb\"", `"\x"`, `"\u12g4"`, `{"a":NaN}`, `{1:2}`,
	} {
		for cut := range len(text) + 1 {
			f.Add(text[:cut], uint(cut/2))
		}
	}
	f.Fuzz(func(t *testing.T, text string, split uint) {
		var syntax Syntax
		at := split % uint(len(text)+1)
		syntax.Write(text[:at])
		syntax.Write(text[at:])
		if strings.Trim(text, " \t\r\n") == "" || syntax.expects == tooDeep {
			return
		}
		if got, want := !syntax.Broken() && !syntax.Unfinished(), json.Valid([]byte(text)); got != want {
			t.Errorf("%q is taken for JSON: %v", text, got)
		}
	})
}

func TestTheStartOfJSONIsNeverBroken(t *testing.T) {
	var syntax Syntax
	for i, c := range `{"a": [1, -0.5e+3, true, null, {"b": "\u00e9"}]` {
		syntax.Write(string(c))
		if syntax.Broken() || !syntax.Unfinished() {
			t.Fatalf("after byte %d it is %+v", i, syntax)
		}
	}
}

func TestNoTextAndTextTooDeepToFollowAreNoFault(t *testing.T) {
	for _, text := range []string{"", strings.Repeat("[", maxDepth+1)} {
		var syntax Syntax
		syntax.Write(text)
		if syntax.Broken() || syntax.Unfinished() {
			t.Errorf("%q is a fault", text)
		}
	}
}
