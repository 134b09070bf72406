package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"
)

// transfer adds 1 MB each second, on the clock of a synctest bubble.
func transfer(b *Bar, seconds int) {
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	for range seconds {
		<-ticks.C
		b.Add(1e6)
	}
	b.Done()
	b.Done()
}

func TestALogGetsAFewPlainLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		transfer(New(&out, "get\x1b", 1e9), 1000)
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		if len(lines) != 11 || lines[0] != "get?: 1.0 GB" || lines[5] != "get?: 50% of 1.0 GB, 1.0 MB/s, ETA 8m20s" ||
			lines[10] != "get?: 1.0 GB in 16m40s" {
			t.Errorf("got %q", lines)
		}
	})
}

func TestAnUnfinishedTransferSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		transfer(New(&out, "get", 1e9), 3)
		if !strings.HasSuffix(out.String(), "get: stopped at 3.0 MB of 1.0 GB\n") {
			t.Errorf("got %q", out.String())
		}
	})
}

func TestATerminalGetsOneLineThatNeverWraps(t *testing.T) {
	for _, columns := range []int{1, 20, 80, 200} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			transfer(start(&out, func() int { return columns }, strings.Repeat("é", 90), 10e6), 10)
			frames := strings.Split(out.String(), clearLine)
			for _, frame := range frames[:len(frames)-1] {
				if utf8.RuneCountInString(frame) >= columns || strings.Contains(frame, "\n") {
					t.Errorf("%d columns: %q", columns, frame)
				}
			}
			if columns >= 80 && !strings.Contains(out.String(), "[==========          ] 50% of 10.0 MB, 1.1 MB/s, ETA 5s") {
				t.Errorf("got %q", frames)
			}
		})
	}
}

func TestResumedBytesDoNotCountAsSpeed(t *testing.T) {
	s := state{total: 1000e6}
	s.add(900e6, s.began)
	later := s.began.Add(warmUp + 10*time.Second)
	s.add(10e6, later)
	if got := s.figures(later); got != "91% of 1.0 GB, 1.0 MB/s, ETA 1m30s" {
		t.Errorf("got %s", got)
	}
}
