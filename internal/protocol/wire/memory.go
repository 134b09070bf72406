package wire

import (
	"saltgate/internal/domain/fair"
	"saltgate/internal/domain/infer"
)

// granule is the unit in which a Share draws on its Memory, so that most of its charges need no lock.
const granule = 16 << 10

// Memory bounds the bytes that a process holds for requests, with a share for each tenant.
type Memory struct {
	budget *fair.Budget
}

// NewMemory allows limit bytes.
func NewMemory(limit int64) *Memory { return &Memory{fair.NewBudget(limit)} }

// Share is the part of a Memory that one request has taken. It is not safe for concurrent use.
type Share struct {
	budget   *fair.Budget
	tenantID string
	used     int64
	drawn    int64 // used, rounded up to a granule
}

// Share starts an empty share for a request of a tenant. The caller releases it.
func (m *Memory) Share(tenantID string) *Share { return &Share{budget: m.budget, tenantID: tenantID} }

// Take adds size bytes to the share, unless its tenant has all the memory that it may.
func (s *Share) Take(size int) *infer.Error {
	used := s.used + int64(size)
	if used <= s.drawn {
		s.used = used
		return nil
	}
	drawn := roundUp(used)
	if most := s.budget.Most(); drawn > most {
		return infer.Errorf(infer.RequestTooLarge, "",
			"This request needs more than the %d KiB of memory that the gateway gives one account.", most>>10)
	}
	if !s.budget.Take(s.tenantID, drawn-s.drawn) {
		return infer.Errorf(infer.PoolSaturated, "",
			"This account has its whole share of what is left of the gateway's memory. Try again shortly.")
	}
	s.used, s.drawn = used, drawn
	return nil
}

// Give hands back size of the bytes that were taken.
func (s *Share) Give(size int) {
	s.used -= int64(size)
	if spare := s.drawn - roundUp(s.used); spare > 0 {
		s.drawn -= spare
		s.budget.Give(s.tenantID, spare)
	}
}

// Release gives everything back.
func (s *Share) Release() { s.Give(int(s.used)) }

func roundUp(bytes int64) int64 { return (bytes + granule - 1) / granule * granule }
