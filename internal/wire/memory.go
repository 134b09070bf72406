package wire

import (
	"sync/atomic"

	"saltgate/internal/infer"
)

// Memory bounds the bytes of request bodies and assembled replies that a process holds at once.
type Memory struct {
	free atomic.Int64
}

// NewMemory allows limit bytes.
func NewMemory(limit int64) *Memory {
	memory := new(Memory)
	memory.free.Store(limit)
	return memory
}

// Share is the part of a Memory that one request has taken.
type Share struct {
	memory *Memory
	taken  int64
}

// Share starts an empty share, which the caller releases.
func (m *Memory) Share() *Share { return &Share{memory: m} }

// Take adds size bytes to the share, unless the process is full.
func (s *Share) Take(size int) *infer.Error {
	if s.memory.free.Add(-int64(size)) < 0 {
		s.memory.free.Add(int64(size))
		return infer.Errorf(infer.PoolSaturated, "", "The gateway holds as many requests as its memory allows. Try again shortly.")
	}
	s.taken += int64(size)
	return nil
}

// Release gives everything back.
func (s *Share) Release() {
	s.memory.free.Add(s.taken)
	s.taken = 0
}
