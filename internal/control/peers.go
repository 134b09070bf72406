package control

import (
	"math/rand/v2"
	"slices"
	"time"

	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
)

// peersElsewhere returns the ready replicas of the other pools that run a pool's weights, and so could share a cache
// with it.
func peersElsewhere(p pool.Pool, all []pool.Pool) (peers []string) {
	for _, other := range all {
		if other.Name == p.Name || other.Spec.ModelRef != p.Spec.ModelRef || other.Revision != p.Revision {
			continue
		}
		for _, replica := range other.Replicas {
			if replica.State == pool.Ready {
				peers = append(peers, replica.ID)
			}
		}
	}
	return peers
}

func (l *loop) peersOf(m *member) []string {
	peers := slices.Clone(l.peers)
	for _, other := range l.members {
		if other != m && other.State == pool.Ready {
			peers = append(peers, other.ID)
		}
	}
	return peers
}

// somePeer draws one anew for each probe, so that in time every pair is covered. It keeps to one with which the
// replica has leaked, and is "" if there is none.
func (l *loop) somePeer(m *member) string {
	peers := l.peersOf(m)
	switch {
	case len(peers) == 0:
		return ""
	case slices.Contains(peers, m.canary.leak.Peer):
		return m.canary.leak.Peer
	}
	return peers[rand.IntN(len(peers))]
}

// retried reports whether a probe has tried the path by which a replica last leaked, as far as that still exists.
// One that hasn't, since its peer didn't answer or its bait was too young, can't bring the replica back.
func (l *loop) retried(m *member, e isolation.Evidence) bool {
	leak := m.canary.leak
	peerIsGone := leak.Peer != "" && !slices.Contains(l.peersOf(m), leak.Peer)
	if leak.Path != "" && !e.Tried(leak.Path) && !peerIsGone {
		return false
	}
	if e.Verdict.Safe() {
		m.canary.leak = isolation.LongTrial{}
	}
	return true
}

// adoptLeaks takes over the verdicts that gateways have stored since the pool was last read.
func (l *loop) adoptLeaks(stored pool.Pool) {
	for _, m := range l.members {
		if !pool.IsLeaking(stored.Replicas, m.ID) || pool.IsLeaking(l.pool.Replicas, m.ID) {
			continue
		}
		m.Isolation, m.Message = isolation.Leaking, isolation.LeakAdvice
		// A probe that is under way may have begun before the leak.
		if m.canary.running != nil {
			m.canary.reset()
		} else {
			m.canary.due = time.Now().Add(l.canaryEvery)
		}
	}
}
