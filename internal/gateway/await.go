package gateway

import (
	"context"
	"errors"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/queue"
)

const retrySaturated = 2 * time.Second

// await waits for a job's turn. If that doesn't come, it returns what the client is to be told, if anything.
func (g *Gateway) await(ctx context.Context, j *job) (turn bool, refusal *infer.Error) {
	select {
	case <-j.place.Decided():
	default:
		g.config.Queues.hurry() // this gateway may be due a larger share
		patience := time.NewTimer(g.config.Queues.config.Waits[j.Caller.Tenant.Tier])
		defer patience.Stop()
		select {
		case <-j.place.Decided():
		case <-patience.C:
			return false, g.shed(j, queue.Timeout)
		case <-ctx.Done():
			return false, abandoned(ctx)
		}
	}
	if reason := j.place.Shed(); reason != "" {
		return false, g.shed(j, reason)
	}
	if refusal := g.refresh(j); refusal != nil {
		return false, refusal
	}
	return true, nil
}

// refresh brings a job that has waited up to date: a replica may have been found to leak meanwhile,
// or the key been revoked, or its salt rotated. Its price and its limits stay as they were pinned.
func (g *Gateway) refresh(j *job) (refusal *infer.Error) {
	snapshot := g.catalog.Current()
	if snapshot.Target(j.target.ID) == j.target {
		return nil // each snapshot has targets of its own, so this is the one that the job was planned from
	}
	if j.Caller, refusal = snapshot.Caller(j.key, j.scope, time.Now()); refusal != nil {
		return refusal
	}
	secret, refusal := g.secretOf(snapshot)
	if refusal != nil {
		return refusal
	}
	j.salt = secret.Salt(j.Caller.Group)
	target := snapshot.Target(j.target.ID)
	if target == nil {
		return infer.Errorf(infer.ModelUnavailable, "", "The model's pool has been removed. Try again.")
	}
	if j.target = target; j.offer.Adapter != nil {
		if j.offer.Adapter = snapshot.Adapter(j.Caller.Tenant.ID, j.offer.Adapter.Name); j.offer.Adapter == nil {
			return infer.Errorf(infer.ModelNotFound, "model", "The adapter has been deleted.")
		}
	}
	return j.unavailable()
}

var shedMessages = map[queue.Reason]string{
	queue.Watermark: "its engines' memory is nearly full",
	queue.Overflow:  "its queue is full",
	queue.NoWait:    "it has no free place, and this tier does not wait",
	queue.Timeout:   "no place came free within this tier's wait",
}

// reclaimed is what a client is told whose running request has lost its place.
func (j *job) reclaimed(cause error) *infer.Error {
	why := "this account had more than its share of the pool"
	if errors.Is(cause, queue.ErrSlowReader) {
		why = "its reply was being read too slowly"
	}
	j.shed = queue.Reclaimed
	refusal := infer.Errorf(infer.PoolSaturated, "",
		"The model %q is saturated, and this request was ended for another account's: %s. Try again shortly.",
		j.terms.Model, why)
	refusal.RetryAfter, refusal.As429 = retrySaturated, j.Caller.Tenant.Prefer429
	return refusal.Because(cause)
}

func (g *Gateway) shed(j *job, reason queue.Reason) *infer.Error {
	g.config.Queues.hurry()
	j.shed = reason
	refusal := infer.Errorf(infer.PoolSaturated, "", "The model %q is saturated: %s. Nothing was charged. Try again shortly.", j.terms.Model, shedMessages[reason])
	refusal.RetryAfter, refusal.As429 = retrySaturated, j.Caller.Tenant.Prefer429
	return refusal.Because(errors.New(string(reason)))
}
