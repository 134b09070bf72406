package sheet

import (
	"strings"
	"testing"
)

func TestNoCellIsAFormula(t *testing.T) {
	var out strings.Builder
	if err := WriteAll(&out, [][]string{{"=1+1", "+1", "-1+1", "@A1", " =1", "\tx", "＝1"}, {"-0.25", "a=b", "", "<b>", `"`, "1", "é"}}); err != nil {
		t.Fatal(err)
	}
	if want := "'=1+1,'+1,'-1+1,'@A1,' =1,'\tx,'＝1\n-0.25,a=b,,<b>,\"\"\"\",1,é\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
