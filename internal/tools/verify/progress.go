package verify

import (
	"fmt"
	"io"
	"strings"
)

const (
	clearLine    = "\r\x1b[K"
	progressBar  = 20 // cells
	plainReports = 4  // lines for a whole run
)

// Progress tells how far a run has come: as a bar on a terminal, and in a few plain lines elsewhere.
type Progress struct {
	Out      io.Writer
	Terminal bool
}

func (p *Progress) note(format string, args ...any) {
	p.clear()
	fmt.Fprintf(p.Out, format+"\n", args...)
}

func (p *Progress) trials(done, total int) {
	p.bar("trial", done, total)
	if !p.Terminal && done > 0 && plainReports*done/total > plainReports*(done-1)/total {
		p.note("%d of %d trials done.", done, total)
	}
}

// bar draws nothing but on a terminal.
func (p *Progress) bar(noun string, done, total int) {
	if !p.Terminal {
		return
	}
	filled := progressBar * done / total
	cells := strings.Repeat("█", filled) + strings.Repeat("░", progressBar-filled)
	fmt.Fprintf(p.Out, "%s%s %s %d of %d", clearLine, cells, noun, done+1, total)
}

func (p *Progress) clear() {
	if p.Terminal {
		fmt.Fprint(p.Out, clearLine)
	}
}
