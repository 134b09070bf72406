package engine

import (
	"strings"
	"testing"
)

func TestSealedLogKeepsWhereAndWhyButNoText(t *testing.T) {
	const after = `0.15.234.298 W srv    operator(): got exception: {"error":{"message":"Unrecognized schema: secret
0.15.235.000 I slot release: secret
(APIServer pid=7) ERROR 12-25 10:00:00 [serving.py:41] ValueError: secret
secret, on a line of its own
(EngineCore pid=8) ERROR 12-25 10:00:01 [core.py:9] torch.OutOfMemoryError: CUDA out of memory. secret
`
	const want = `all of a start
0.15.234.298 W srv (text withheld)
(APIServer pid=7) ERROR 12-25 10:00:00 [serving.py:41] (text withheld)
(EngineCore pid=8) ERROR 12-25 10:00:01 [core.py:9] error: out of memory
`
	for cut := range len(after) {
		var log strings.Builder
		var filter LogFilter
		write := func(text string) { _, _ = filter.To(&log).Write([]byte(text)) }
		write("all of a start\n")
		filter.Seal()
		write(after[:cut])
		write(after[cut:])
		write(strings.Repeat("secret ", maxLogLine) + "\n")
		if log.String() != want {
			t.Fatalf("with a cut at %d the log is:\n%s", cut, log.String())
		}
	}
}
