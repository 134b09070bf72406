package verify

import (
	"strings"
	"testing"
)

func TestHistogramPutsEachTimeInItsRow(t *testing.T) {
	// From 1 to 4,096 in twelve rows, each row is a doubling.
	lines := histogram([]float64{1, 1.5}, []float64{40}, []float64{4096})
	for row, want := range map[int]string{0: "1.0 ms\t│██ 2\t│\t│", 1: "2.0 ms\t│\t│\t│", 5: "32.0 ms\t│\t│█ 1\t│", 11: "2048.0 ms\t│\t│\t│█ 1"} {
		if got := strings.TrimSpace(lines[row]); got != want {
			t.Errorf("row %d is %q, want %q", row, got, want)
		}
	}
}

func TestHistogramTakesEqualTimes(t *testing.T) {
	if lines := histogram([]float64{0, 0}); !strings.HasSuffix(lines[0], "██ 2") {
		t.Errorf("got %q", lines)
	}
}

func TestProgressRedrawsOnlyOnATerminal(t *testing.T) {
	var plain, terminal strings.Builder
	for done := range 20 {
		(&Progress{Out: &plain}).trials(done, 20)
		(&Progress{Out: &terminal, Terminal: true}).trials(done, 20)
	}
	if plain.String() != "5 of 20 trials done.\n10 of 20 trials done.\n15 of 20 trials done.\n" {
		t.Errorf("plain: %q", plain.String())
	}
	if text := terminal.String(); strings.Count(text, clearLine) != 20 || strings.Contains(text, "\n") {
		t.Errorf("terminal: %q", text)
	}
}
