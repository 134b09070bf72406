package engine

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync/atomic"

	"saltgate/internal/domain/pool"
)

// maxLogLine is how much of a line is looked at once the log is sealed.
const maxLogLine = 1 << 10

// LogFilter keeps prompts and completions out of an engine's log. Even with request logging off, both
// engines quote a request that they refuse. So once it is sealed, only these pass: where a warning or
// an error came from, and causes from a fixed list.
type LogFilter struct {
	sealed  atomic.Bool
	out     io.Writer
	line    []byte
	startup startupReader
}

// To returns the filter as a writer in front of out.
func (f *LogFilter) To(out io.Writer) io.Writer {
	f.out = out
	return f
}

// Seal must be called before the engine can be sent a request. Until then its whole output is kept,
// which is what explains a start that fails.
func (f *LogFilter) Seal() { f.sealed.Store(true) }

// Startup returns what the log showed before it was sealed.
func (f *LogFilter) Startup() pool.Startup { return f.startup.findings() }

func (f *LogFilter) Write(output []byte) (int, error) {
	if !f.sealed.Load() {
		f.startup.read(output)
		return f.out.Write(output)
	}
	for piece := range bytes.Lines(output) {
		f.line = append(f.line, piece[:min(len(piece), maxLogLine-len(f.line))]...)
		if !bytes.HasSuffix(piece, []byte("\n")) {
			break
		}
		if kept := redact(string(f.line)); kept != "" {
			fmt.Fprintln(f.out, kept)
		}
		f.line = f.line[:0]
	}
	return len(output), nil
}

var (
	// The openings of vLLM's and of llama.cpp's lines.
	trouble = regexp.MustCompile(`^(\(\w{1,40} pid=\d+\) )?(WARNING|ERROR|CRITICAL) [\d :-]{14} \[\w{1,60}\.py:\d+\]|^[\d.]{9,20} [WE] \w{3,4} `)
	causes  = []string{
		"out of memory", "CUDA error", "NCCL error", "illegal memory access", "EngineDeadError", "AssertionError", "TimeoutError",
		"No space left on device", "GGML_ASSERT", "Segmentation fault", "Illegal instruction",
	}
)

func redact(line string) string {
	origin := strings.TrimSpace(trouble.FindString(line))
	for _, cause := range causes {
		if strings.Contains(line, cause) {
			return strings.TrimSpace(origin + " error: " + cause)
		}
	}
	if origin == "" {
		return ""
	}
	return origin + " (text withheld)"
}
