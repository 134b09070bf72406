package gateway

import (
	"context"
	"errors"
	"time"

	"saltgate/internal/domain/infer"
)

// lookEvery is how often a request that waits for an engine asks for a newer snapshot. Otherwise one
// would come only with the lease's renewal.
const lookEvery = 200 * time.Millisecond

// mayWait reports whether a refusal stands only until an engine of ours has started.
func (j *job) mayWait(refusal *infer.Error) bool {
	// An engine that has just started serves before it has loaded its adapters.
	return refusal != nil && refusal.Code == infer.ModelStarting && (j.target.Coming || j.cold)
}

// availableSoon lets a request for a sleeping pool go on to admission, so that only one that can pay wakes it.
func (j *job) availableSoon() *infer.Error {
	refusal := j.unavailable()
	if j.cold = j.Seat == nil && j.mayWait(refusal); j.cold {
		return nil
	}
	return refusal
}

// awaitEngine holds a cold job until a replica serves it. If none does, it returns what the client
// is to be told, if anything. The job has been counted as demand, which wakes the pool whatever becomes of it.
func (g *Gateway) awaitEngine(ctx context.Context, j *job, l *line) (served bool, refusal *infer.Error) {
	config := g.config.Queues.config
	place := l.lobby.Enter(j.queueRequest())
	defer place.Leave()
	g.config.Queues.hurry()
	patience, look := time.NewTimer(config.StartWait), time.NewTicker(lookEvery)
	defer patience.Stop()
	defer look.Stop()
	for {
		snapshot := g.catalog.Current()
		if refusal = g.refresh(j); refusal == nil {
			refusal = j.unavailable()
		}
		if !j.mayWait(refusal) {
			return refusal == nil, refusal
		}
		select {
		case <-snapshot.Replaced():
		case <-look.C:
			g.catalog.Look()
		case <-place.Decided(): // it has been shed
			return false, refusal
		case <-patience.C:
			return false, refusal
		case <-ctx.Done():
			return false, abandoned(ctx)
		}
	}
}

// abandoned is what to tell a client whose request ended while it waited: nothing, if it has left.
func abandoned(ctx context.Context) *infer.Error {
	if errors.Is(context.Cause(ctx), ErrDrainDeadline) {
		return shuttingDown()
	}
	return nil
}
