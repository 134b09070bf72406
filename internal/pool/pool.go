// Package pool describes sets of identical engines, and plans how to bring one to its wanted shape.
// It imports only the registry, isolation and the documents, and does no I/O.
package pool

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/isolation"
	"saltgate/internal/registry"
)

// Pool is a ModelPool document, with its defaults set, and the replicas that control last published.
type Pool struct {
	Name     string
	Spec     v1alpha1.PoolSpec
	Replicas []Replica
	Message  string // why the pool is not as its document asks; empty if it is
}

// Protocol is the part of a pool's document that decides what a gateway sends to its engines.
// An engine may serve only under the protocol that it was started or seen with: under another it
// would not know the model's name, or would ignore the field that keeps tenants' caches apart.
type Protocol struct{ Model, Kind, ServedName string }

// Protocol returns the pool's present protocol.
func (p *Pool) Protocol() Protocol {
	return Protocol{p.Spec.ModelRef, p.Spec.Engine.Kind, p.Spec.Engine.ServedModelName}
}

// Starting reports whether a replica is on its way to serving, or control has yet to look at the pool.
func (p *Pool) Starting() bool {
	return len(p.Replicas) == 0 && p.Message == "" || slices.ContainsFunc(p.Replicas, func(r Replica) bool {
		return r.State == Starting || r.State == Ready && r.Message == AwaitingProbe
	})
}

// AwaitingProbe is the message of a replica that is ready and has not been probed yet.
const AwaitingProbe = "waiting for its isolation probe"

// State is where a replica stands.
type State string

// The states of a replica.
const (
	Starting  State = "starting"  // has not answered yet
	Ready     State = "ready"     // answers its health check
	Unhealthy State = "unhealthy" // does not answer, though it should
	Draining  State = "draining"  // finishes its streams and takes no new ones
)

// Replica is one engine.
type Replica struct {
	ID        string          `json:"id"`
	Address   string          `json:"address"`
	State     State           `json:"state"`
	Isolation isolation.State `json:"isolation"`
	// ContextLength is the engine's own, in tokens; 0 if it doesn't say.
	ContextLength int64  `json:"context_length"`
	Message       string `json:"message"` // why it does not serve
}

// Serves reports whether tenants' requests may go to the replica.
func (r *Replica) Serves() bool { return r.State == Ready && r.Isolation.Safe() }

// Load is what a replica's engine says of its work.
type Load struct {
	Open int `json:"open"` // requests that run or wait, from every gateway
	// KVUsage is the part of the KV cache in use, from 0 to 1, and CacheTokens its size. Both are 0 if unknown.
	KVUsage     float64 `json:"kv_usage"`
	CacheTokens int64   `json:"cache_tokens"`
}

// Launch is all that decides how an engine starts.
type Launch struct {
	Pool  string
	Spec  v1alpha1.PoolSpec
	Model registry.Model
}

// ContextLength is the context that the engine is started with.
func (l Launch) ContextLength() int64 {
	if l.Spec.Engine.MaxModelLen > 0 {
		return l.Spec.Engine.MaxModelLen
	}
	return l.Model.ContextLength()
}

// GPUs is how many GPUs the engine gets to itself, on a machine that has any.
func (l Launch) GPUs() int {
	if l.Spec.Engine.Kind == v1alpha1.EngineLlamaCpp {
		return l.Spec.GPU.Count
	}
	return l.Spec.Engine.Parallelism.GPUs()
}

// Profile changes exactly when running engines have to be replaced; a new price, say, leaves it.
func (l Launch) Profile() string {
	encoded, _ := json.Marshal([]any{l.Spec.Engine, l.Model.Name, l.Model.Revision.Number, l.ContextLength(), l.GPUs()}) // plain values
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:6])
}

// Instance is an engine that a Runtime has started.
type Instance struct {
	ID      string
	Address string
	Profile string
	// Launched is false while the runtime still fetches what the engine needs.
	Launched bool
	// Err is why the instance has ended. It stays listed until it is stopped.
	Err error
}

// ErrNoRoom is wrapped by a Start that fails because other engines have the hardware.
var ErrNoRoom = errors.New("no GPU is free")

// Runtime starts and stops engines.
type Runtime interface {
	// Instances lists the pool's engines, oldest first.
	Instances(pool string) []Instance
	// Start returns as soon as the new engine is listed, before it is ready.
	Start(ctx context.Context, launch Launch) error
	// Expose says that an engine is about to be sent requests, and so that its output may quote them.
	Expose(id string)
	// Stop ends an engine without waiting for its streams, and removes it from the list.
	Stop(id string)
}
