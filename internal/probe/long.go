package probe

import (
	"context"
	"strings"
	"sync"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/isolation"
)

const (
	// longWords fill a chunk of up to 1,024 tokens. Offloading caches commonly store chunks of 256.
	longWords = 1100
	// peerTimeout keeps a peer that hangs from holding up the proof of a sound replica.
	peerTimeout = 30 * time.Second
)

// planted is a long prompt that A has sent, and that B has yet to.
type planted struct {
	trial isolation.LongTrial
	other Prompt
	at    time.Time
}

// Bait is a prompt that one probe of a replica plants and a later one asks for, to find a cache that is written more
// slowly than a probe can wait. It is safe for concurrent use.
type Bait struct {
	// Age is how old the prompt must be before it is asked for.
	Age time.Duration

	mu      sync.Mutex
	planted *planted
}

// take returns the prompt if it is old enough, and reports whether another is then wanted.
func (b *Bait) take() (ripe *planted, empty bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.planted != nil && time.Since(b.planted.at) >= b.Age {
		ripe, b.planted = b.planted, nil
	}
	return ripe, b.planted == nil
}

func (b *Bait) put(p *planted) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.planted = p
}

// gatherLong has A send a long prompt along each path, waits, and has B ask for each. Every path has a prompt of its
// own, or B could find by right what it had put into a shared tier itself.
func (r *run) gatherLong(ctx context.Context) error {
	own, err := r.plant(ctx, isolation.SameReplica)
	if err != nil {
		return err
	}
	waiting := append([]*planted{own}, r.plantAtPeer(ctx)...)
	ripeAt := time.Now().Add(r.Delay)
	if r.Bait != nil {
		waiting = append(waiting, r.renewBait(ctx)...)
	}
	select {
	case <-time.After(time.Until(ripeAt)):
	case <-ctx.Done():
		return ctx.Err()
	}

	var unreached error
	for _, p := range waiting {
		trial := p.trial
		trial.DelayMS = time.Since(p.at).Milliseconds()
		trial.Other, err = r.readLong(ctx, p.other)
		if err != nil {
			if p == own {
				unreached = err
			}
			continue
		}
		r.evidence.LongTrials = append(r.evidence.LongTrials, trial)
		if trial.Leaks() {
			r.evidence.Verdict = isolation.Leaking
			return nil
		}
	}
	return unreached
}

// plantAtPeer passes over a peer that doesn't answer, which says nothing of the replica.
func (r *run) plantAtPeer(ctx context.Context) (waiting []*planted) {
	if r.Peer == "" {
		return nil
	}
	for _, path := range []isolation.Path{isolation.FromPeer, isolation.ToPeer} {
		p, err := r.plant(ctx, path)
		if err != nil {
			break
		}
		waiting = append(waiting, p)
	}
	return waiting
}

// renewBait returns the prompt of an earlier probe, if that is ripe, and plants the next.
func (r *run) renewBait(ctx context.Context) (waiting []*planted) {
	ripe, empty := r.Bait.take()
	if ripe != nil {
		waiting = append(waiting, ripe)
	}
	if empty {
		next, _ := r.plant(ctx, isolation.Earlier) // nil after an error, and then the next probe plants one
		r.Bait.put(next)
	}
	return waiting
}

// plant sends as long a prompt as fits. A cache's tiers lie below the endpoints, so one endpoint will do.
func (r *run) plant(ctx context.Context, path isolation.Path) (*planted, error) {
	rank := r.someRank()
	first, other := r.prompt(GroupA, CompletionsPath, rank), r.prompt(GroupB, CompletionsPath, rank)
	trial := isolation.LongTrial{Path: path}
	switch path {
	case isolation.FromPeer:
		trial.Peer, first.Replica, first.Rank = r.Peer, r.Peer, ""
	case isolation.ToPeer:
		trial.Peer, other.Replica, other.Rank = r.Peer, r.Peer, ""
	}

	var err error
	words := min(max(longWords, halfBlocks*int(r.Cache.BlockSize)), mostWords)
	for range resizes {
		first.Text = strings.Join(isolation.Words(words), " ")
		trial.First, err = r.readLong(ctx, first)
		if !HasCode(err, infer.ContextLengthExceeded) {
			break
		}
		words = shorter(words)
	}
	if err != nil {
		return nil, err
	}
	other.Text = first.Text
	return &planted{trial: trial, other: other, at: time.Now()}, nil
}

func (r *run) readLong(ctx context.Context, prompt Prompt) (isolation.Reading, error) {
	if prompt.Replica != r.Replica {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, peerTimeout)
		defer cancel()
	}
	return r.sender.Read(ctx, prompt)
}
