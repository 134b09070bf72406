package gateway

import (
	"cmp"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/queue"
	"saltgate/internal/protocol/engine"
)

const (
	// maxInputsAtOnce bounds a part of a list to embed or to rank, so that several lists run side by side.
	maxInputsAtOnce = 64
	// fewChoices are allowed wherever the engine can run them, even if the gate has measured that it should run fewer.
	fewChoices = 4
)

// checkFanOut holds a request to its tenant's cap on choices, and to what the tenant may have of one replica.
// A list of prompts or inputs can be of any length, since it runs in parts.
func (j *job) checkFanOut() *infer.Error {
	if !j.req.Kind.Generates() {
		return nil
	}
	choices := j.req.Choices()
	if most := j.Caller.Tenant.MaxN; most > 0 && int64(choices) > most {
		return infer.Errorf(infer.InvalidValue, "n",
			"'n' asks for %d choices in all, and this account's cap (max n) is %d.", choices, most)
	}
	_, configured := replicaSize(j.target)
	if most := max(j.widest(), min(configured, fewChoices)); j.req.N > most && configured > 0 {
		return tooWide(j.req.N, most, "request")
	}
	return nil
}

func tooWide(choices, most int, what string) *infer.Error {
	return infer.Errorf(infer.InvalidValue, "n",
		"'n' is %d, and this model runs at most %d for one %s. Split it up.",
		choices, most, what)
}

// widest is the most places that one request may take. It runs on one replica, however many the pool has.
func (j *job) widest() int {
	size, _ := replicaSize(j.target)
	if isDedicated(j.target.ID) {
		return max(1, size)
	}
	return max(1, queue.Ceiling(size), min(size, j.target.Reserved[j.Caller.Tenant.ID]))
}

// places is what the job takes of its pool.
func (j *job) places() int { return min(sequencesOf(j.req, j.target), j.widest()) }

// sequencesOf is how many sequences a request has in an engine at once.
func sequencesOf(req *infer.Request, target *catalog.Target) int {
	return req.N * promptsAtOnce(req, target)
}

// promptsAtOnce is how many of a request's prompts or inputs are sent together.
func promptsAtOnce(req *infer.Request, target *catalog.Target) int {
	switch {
	case len(target.Pools) == 0: // a probe's target has none, and a probe is sent as it is
		return req.PromptCount()
	case req.Kind.Generates():
		return min(req.PromptCount(), max(1, halfAReplica(target)/req.N))
	}
	return min(req.PromptCount(), halfAReplica(target), maxInputsAtOnce)
}

func halfAReplica(target *catalog.Target) int {
	size, _ := replicaSize(target)
	return max(1, size/2)
}

// replicaSize returns how many sequences the target's largest replica is given, and how many its engine could run.
// It goes by the pools, so that a request gets the same answer while they sleep. Without any pool, both are 0.
func replicaSize(target *catalog.Target) (given, configured int) {
	for _, p := range target.Pools {
		most := engine.MaxSequences(p.Spec.Engine)
		given = max(given, min(most, cmp.Or(p.Limits.Sequences, most)))
		configured = max(configured, most)
	}
	return given, configured
}

func isDedicated(id catalog.TargetID) bool { return id.Tenant != "" }
