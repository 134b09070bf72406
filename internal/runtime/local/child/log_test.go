package child

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLogStaysBoundedAndKeepsTheNewestOutput(t *testing.T) {
	spec := shell(t.TempDir(), "head -c 20000000 /dev/zero; echo; echo newest")
	<-start(t, spec).Done()
	files, _ := filepath.Glob(spec.LogFile + "*")
	if len(files) != 2 {
		t.Errorf("log files: %v", files)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Size() > maxLogBytes {
			t.Errorf("%s is too large, or %v", file, err)
		}
	}
	if got := LastLine(spec.LogFile); got != "newest" {
		t.Errorf("LastLine() = %q", got)
	}
}

func TestLastLineNeverQuotesAnEarlierRun(t *testing.T) {
	dir := t.TempDir()
	<-start(t, shell(dir, "echo 'FATAL: old'")).Done()
	<-start(t, shell(dir, "echo new")).Done()
	if got := LastLine(filepath.Join(dir, "log")); got != "new" {
		t.Errorf("LastLine() = %q", got)
	}
}

func TestLastLinePrefersTheCause(t *testing.T) {
	for log, want := range map[string]string{
		"":                                     "",
		"one\ntwo\n\n":                         "two",
		"10%\r\x1b[32m50%\x1b[0m\r":            "50%",
		"bind failed\nbye\n":                   "bind failed",
		strings.Repeat("é", 900):               strings.Repeat("é", maxLineRunes),
		"FATAL:  no space\nLOG: shut down\n":   "FATAL: no space",
		"error loading model: magic\nfailed\n": "error loading model: magic",
		"ValueError: too long\nRuntimeError: Engine core initialization failed. See root cause above.\n": "ValueError: too long",
	} {
		path := filepath.Join(t.TempDir(), "log")
		if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := LastLine(path); got != want {
			t.Errorf("LastLine(%q) = %q, want %q", log, got, want)
		}
	}
}
