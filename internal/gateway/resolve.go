package gateway

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/registry"
)

// resolve pins the offer, and the pools of the revision that is to answer.
func (j *job) resolve(snapshot *catalog.Snapshot) (refusal *infer.Error) {
	if j.Caller.Tenant.IsSystem() {
		if j.target, refusal = snapshot.Pinned(j.req.Model, j.Pin.Replica); refusal == nil {
			j.offer = registry.Offer{Model: j.target.Model}
		}
		return refusal
	}
	j.Pin = Pin{}
	if j.offer, j.target, refusal = snapshot.Resolve(j.Caller, j.req.Model, j.Arrived); refusal != nil {
		return refusal
	}
	if challenger := snapshot.Challenger(j.target); challenger != nil && j.draw() < j.target.Model.Share && challenger.Unavailable(j.offer) == nil {
		j.target = challenger
	}
	return nil
}

func (j *job) unavailable() *infer.Error { return j.target.Unavailable(j.offer) }

// draw is a number below 100 that every turn of a conversation repeats, on any gateway, so that it
// keeps its revision and its cache.
func (j *job) draw() int {
	hash := sha256.New()
	fmt.Fprintln(hash, j.Caller.Group.ID, j.req.CacheHint)
	if first := slices.IndexFunc(j.req.Messages, func(m infer.Message) bool { return m.Role == infer.User }); j.req.CacheHint == "" && first >= 0 {
		fmt.Fprint(hash, j.req.Messages[first].Text)
	} else if j.req.CacheHint == "" {
		hash.Write(j.ID[:])
	}
	return int(binary.BigEndian.Uint64(hash.Sum(nil)) % 100)
}
