package wire

import "sync"

// bufferBytes holds what an engine sends in a burst. A stream keeps one such buffer to read into, and has
// a second only until its events are flushed, so that thousands of waiting ones cost little.
const bufferBytes = 4 << 10

var buffers = sync.Pool{New: func() any { return new([bufferBytes]byte) }}

func borrow() []byte { return buffers.Get().(*[bufferBytes]byte)[:0] }

// giveBack ignores a buffer that has outgrown the pool's.
func giveBack(buffer []byte) {
	if cap(buffer) == bufferBytes {
		buffers.Put((*[bufferBytes]byte)(buffer[:bufferBytes]))
	}
}
