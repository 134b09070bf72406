package cli

import (
	"errors"
	"strings"
	"testing"
)

func TestFullDiskIsNamedOnceEvenIfNoLogCouldSaySo(t *testing.T) {
	for _, c := range []struct {
		failure string
		full    bool
		advised int
	}{
		{"postgres ended (exit status 1)", true, 1},
		{"FATAL: could not write to file: No space left on device", false, 1},
		{"no space left on device; make room in /data/weights", true, 1},
		{"postgres ended (exit status 1)", false, 0},
	} {
		if got := adviseOnFullDisk(errors.New(c.failure), "/data", c.full).Error(); strings.Count(got, "make room in /data") != c.advised {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}
