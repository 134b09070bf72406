package engine

import (
	"bytes"
	"io"
	"sync"

	"saltgate/internal/protocol/wire"
)

const (
	// freeFrameBytes is the size up to which a frame is part of what any stream costs.
	freeFrameBytes = 64 << 10
	// copiesOfAFrame counts it as it is read, as an event, decoded, and encoded for the client.
	copiesOfAFrame = 4
)

// frameMeter charges a request for the largest frame that it has read. A client decides that size: vLLM joins into
// one frame all the output that a slow reader has left waiting.
type frameMeter struct {
	source  io.Reader
	memory  *wire.Share
	read    int // since the last whole frame
	charged int // the size of frame that is paid for
}

// Read fails with an *infer.Error if the memory can't be had.
func (m *frameMeter) Read(buffer []byte) (int, error) {
	if m.memory != nil && m.read > freeFrameBytes+m.charged {
		more := m.read - m.charged
		if refusal := m.memory.Take(copiesOfAFrame * more); refusal != nil {
			return 0, refusal
		}
		m.charged += more
	}
	n, err := m.source.Read(buffer[:min(len(buffer), freeFrameBytes)])
	m.read += n
	return n, err
}

// requestBody lets go of a request's bytes once they are sent. net/http keeps a request for as long as its reply
// lasts, and a long stream would otherwise hold a second copy of its prompt.
type requestBody struct {
	mu      sync.Mutex
	encoded []byte
	reader  *bytes.Reader // the latest
	// written is of the latest reader. Until the engine has answered, net/http may want another.
	written, answered bool
}

// open returns a reader of a type that net/http sends in one write with the headers.
func (b *requestBody) open() *bytes.Reader {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reader, b.written = bytes.NewReader(b.encoded), false
	return b.reader
}

func (b *requestBody) reopen() (io.ReadCloser, error) { return io.NopCloser(b.open()), nil }

// note sets written or answered, which can come in either order, and lets go of the bytes at the second.
func (b *requestBody) note(event *bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	*event = true
	if b.written && b.answered {
		b.reader.Reset(nil)
		b.encoded = nil
	}
}
