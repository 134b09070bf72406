package wire

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func readEvents(source io.Reader) (events []string, err error) {
	for reader := NewEventReader(source); ; {
		data, err := reader.Next()
		if err != nil {
			return events, err
		}
		events = append(events, string(data))
	}
}

func cutAt(text []byte, offset int) io.Reader {
	return io.MultiReader(bytes.NewReader(text[:offset]), bytes.NewReader(text[offset:]))
}

var eventStreams = map[string][]string{
	"data: é\n\ndata: [DONE]\n\n":               {"é", "[DONE]"},
	"data: a\r\n\r\ndata: b\r\rdata: c\n\r\n":   {"a", "b", "c"},
	"data:a\ndata:  b\ndata\n\n":                {"a\n b\n"},
	": ping\n\nid: 1\nevent: x\ndata: a: b\n\n": {"a: b"},
	"\n\nretry: 5\n\ndatum: a\n\nData: a\n\n":   nil,
	"data: a\n\ndata: cut short\n":              {"a"},
}

func TestEventsAreTheSameWhereverTheNetworkCutsThem(t *testing.T) {
	for stream, want := range eventStreams {
		for offset := range len(stream) + 1 {
			got, err := readEvents(iotest.DataErrReader(cutAt([]byte(stream), offset)))
			if !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
				t.Errorf("%q cut at %d gave %q and %v; want %q", stream, offset, got, err, want)
			}
		}
	}
}

func TestReadyNeverReadsAndLosesNoEvent(t *testing.T) {
	reader := NewEventReader(io.MultiReader(strings.NewReader("data: a\n\ndata: b\n\ndata: c"), strings.NewReader("\n\n")))
	for _, want := range []struct {
		ready bool
		data  string
	}{{false, "a"}, {true, "b"}, {false, "c"}} {
		ready := reader.Ready()
		if data, err := reader.Next(); ready != want.ready || string(data) != want.data || err != nil {
			t.Fatalf("got ready %v, %q and %v; want %+v", ready, data, err, want)
		}
	}
}

func TestEventCapIsExact(t *testing.T) {
	event := func(size int) io.Reader {
		return strings.NewReader("data: a\n\ndata: " + strings.Repeat("x", size-len("data: ")) + "\n\n")
	}
	if events, err := readEvents(event(MaxEventBytes)); len(events) != 2 || !errors.Is(err, io.EOF) {
		t.Errorf("an event at the cap gave %d events and %v", len(events), err)
	}
	if events, err := readEvents(event(MaxEventBytes + 1)); len(events) != 1 || !errors.Is(err, ErrEventTooLarge) {
		t.Errorf("an event over the cap gave %d events and %v", len(events), err)
	}
}

// endless repeats a text for ever, and counts what was read.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestEventThatNeverEndsIsGivenUpAtTheCap(t *testing.T) {
	filler := strings.Repeat("x", 1<<10)
	for name, text := range map[string]string{"one line": filler, "many lines": "data: " + filler + "\n"} {
		source := &endless{text: text}
		if _, err := readEvents(source); !errors.Is(err, ErrEventTooLarge) || source.read > MaxEventBytes*101/100 {
			t.Errorf("%s: got %v after %d bytes", name, err, source.read)
		}
	}
}

// plainEvents parses a whole stream in the simplest way.
func plainEvents(stream string) (events []string) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(stream), "\n")
	var data []string
	for _, line := range lines[:len(lines)-1] {
		if field, value, _ := strings.Cut(line, ":"); field == "data" {
			data = append(data, strings.TrimPrefix(value, " "))
		} else if line == "" && data != nil {
			events, data = append(events, strings.Join(data, "\n")), nil
		}
	}
	return events
}

func FuzzEventReader(f *testing.F) {
	for stream := range eventStreams {
		f.Add([]byte(stream), uint(8))
	}
	f.Fuzz(func(t *testing.T, stream []byte, offset uint) {
		want := plainEvents(string(stream))
		for _, source := range []io.Reader{cutAt(stream, int(offset%uint(len(stream)+1))), iotest.OneByteReader(bytes.NewReader(stream))} {
			if got, err := readEvents(source); !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
				t.Fatalf("got %q and %v; want %q", got, err, want)
			}
		}
	})
}
