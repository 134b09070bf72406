package isolation

import "slices"

// Path is the way that a long prompt would have to take to leak.
type Path string

// The paths.
const (
	SameReplica Path = "same-replica"
	FromPeer    Path = "from-peer" // A sent it to another replica, and B to this one
	ToPeer      Path = "to-peer"   // A sent it to this replica, and B to another
	Earlier     Path = "earlier"   // A sent it to this replica in an earlier probe
)

// LongTrial looks for a second tier of cache, in CPU memory, on a disk or on another machine. Such a tier stores only
// large chunks, may be written some time after the reply, and may be shared between replicas. It need not exist,
// so this trial can only find a leak, and proves nothing by itself.
type LongTrial struct {
	Path Path `json:"path"`
	// Peer is the other replica. Tenants are not shown it.
	Peer string `json:"peer,omitempty"`
	// DelayMS is the time between A's reply and B's request.
	DelayMS int64   `json:"delay_ms"`
	First   Reading `json:"first"` // a fresh random prompt under A
	Other   Reading `json:"other"` // all of it under B
}

// chanceTokens is as far as a raw prompt can match B's own earlier ones: its special tokens, and a few words.
const chanceTokens = 16

// Leaks reports whether B was given what A had cached.
func (t LongTrial) Leaks() bool { return t.Other.hit() > chanceTokens }

// Tried reports whether the probe has made a long trial on a path.
func (e Evidence) Tried(path Path) bool {
	return slices.ContainsFunc(e.LongTrials, func(trial LongTrial) bool { return trial.Path == path })
}

// LongLeak returns the long trial that has found a leak, or the zero value if none has.
func (e Evidence) LongLeak() LongTrial {
	if last := len(e.LongTrials) - 1; last >= 0 && e.LongTrials[last].Leaks() {
		return e.LongTrials[last]
	}
	return LongTrial{}
}
