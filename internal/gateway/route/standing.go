package route

import (
	"maps"
	"time"
)

// standing is all judgements of a replica. A tenant can make its own requests fail, so its failures set the replica
// aside for itself alone. It is aside for everyone once two tenants have failed there with no success in between.
type standing struct {
	common   health
	witness  string             // the tenant of the first of common's strikes
	seconded bool               // another tenant has added one
	tenants  map[string]*health // only those for whom it is not well
}

func (s *standing) aside(tenant string, now time.Time) bool {
	own := s.tenants[tenant]
	return s.common.aside(now) || own != nil && own.aside(now)
}

func (s *standing) takes(tenant string, sequences int) bool {
	own := s.tenants[tenant]
	return s.common.takes(sequences) && (own == nil || own.takes(sequences))
}

func (s *standing) served(u *use, now time.Time) {
	if u.number > s.common.epoch {
		s.common.served(now)
	}
	own := s.tenants[u.tenant]
	if own == nil || u.number <= own.epoch {
		return
	}
	own.served(now)
	if own.well() {
		delete(s.tenants, u.tenant)
	}
}

func (s *standing) failed(u *use, result Result, now time.Time) {
	if !mayAccuse(u, now) || u.number <= s.common.epoch {
		return
	}
	s.failedForTenant(u, result, now)
	if !s.common.counts(u, now) {
		return
	}
	if s.common.strikes == 0 {
		s.witness, s.seconded = u.tenant, false
	}
	s.seconded = s.seconded || u.tenant != s.witness
	if s.common.strike(result, now) && s.seconded {
		s.common.setAside(u, now)
	}
}

func (s *standing) failedForTenant(u *use, result Result, now time.Time) {
	if s.tenants == nil {
		s.tenants = map[string]*health{}
	}
	if s.tenants[u.tenant] == nil {
		s.tenants[u.tenant] = new(health)
	}
	own := s.tenants[u.tenant]
	if own.counts(u, now) && own.strike(result, now) {
		own.setAside(u, now)
	}
}

// sweep forgets the judgements of tenants that have not failed for long.
func (s *standing) sweep(now time.Time) {
	maps.DeleteFunc(s.tenants, func(_ string, h *health) bool { return now.Sub(h.struck) > forgetAfter })
}

// mayAccuse reports whether a use's failure counts against its replica. A trust group that fails on half of the pool
// is more likely to be the cause than the victim, and must not crowd the rest of its tenant onto one replica.
func mayAccuse(u *use, now time.Time) bool {
	accused := 0
	for _, s := range u.pool {
		if own := s.standing.tenants[u.tenant]; own != nil && own.aside(now) && own.accuser == u.group {
			accused++
		}
	}
	return accused < max(len(u.pool)/2, 1)
}
