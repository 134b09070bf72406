package catalog

import (
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/infer"
	"saltgate/internal/pool"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/tokenizer"
)

// retryUnavailable is about as long as control takes to see a replica come back.
const retryUnavailable = 5 * time.Second

// TargetID names the pools of one model in one tier. Tenant is set for dedicated ones.
type TargetID struct{ Model, Tier, Tenant string }

// Target is the pools of one TargetID, taken together. They have one queue.
type Target struct {
	ID       TargetID
	Model    *registry.Model
	Counter  *tokenizer.Counter
	All      []pool.Replica
	Replicas []pool.Replica              // only those that serve
	Engines  map[string]*v1alpha1.Engine // by replica id
	Reserved map[string]int              // streams, by tenant
	// ContextLength is the least of the model's and its engines'.
	ContextLength int64
	starting      bool
}

func newTargets(changes store.Changes, counters map[counterID]*tokenizer.Counter) (byID map[TargetID]*Target, byReplica map[string]*Target) {
	byID, byReplica = map[TargetID]*Target{}, map[string]*Target{}
	models, pooled := map[string]*registry.Model{}, map[string]bool{}
	for i := range changes.Models {
		models[changes.Models[i].Name] = &changes.Models[i]
	}
	newTarget := func(id TargetID) *Target {
		model := models[id.Model]
		return &Target{
			ID: id, Model: model, Counter: counters[counterOf(model)], ContextLength: model.ContextLength(),
			Engines: map[string]*v1alpha1.Engine{}, Reserved: map[string]int{},
		}
	}

	for i := range changes.Pools {
		p := &changes.Pools[i]
		id := TargetID{p.Spec.ModelRef, p.Spec.Tier, p.Spec.Tenant}
		if pooled[id.Model] = true; byID[id] == nil {
			byID[id] = newTarget(id)
		}
		byID[id].addPool(p)
		for _, replica := range p.Replicas {
			if replica.State == pool.Ready {
				byReplica[replica.ID] = newTarget(id)
				byReplica[replica.ID].addReplica(replica, &p.Spec.Engine)
			}
		}
	}
	// A model without any pool is unavailable to all. One whose pools are all for others doesn't exist.
	for name := range models {
		if id := (TargetID{Model: name, Tier: v1alpha1.TierShared}); !pooled[name] {
			byID[id] = newTarget(id)
		}
	}
	return byID, byReplica
}

func (t *Target) addPool(p *pool.Pool) {
	t.All, t.starting = append(t.All, p.Replicas...), t.starting || p.Starting()
	for _, reservation := range p.Spec.Reservations {
		t.Reserved[reservation.Tenant] += reservation.Streams
	}
	for _, replica := range p.Replicas {
		if replica.Serves() {
			t.addReplica(replica, &p.Spec.Engine)
		}
	}
}

func (t *Target) addReplica(replica pool.Replica, engine *v1alpha1.Engine) {
	if t.Counter == nil {
		return
	}
	t.Replicas, t.Engines[replica.ID] = append(t.Replicas, replica), engine
	for _, length := range []int64{replica.ContextLength, engine.MaxModelLen} {
		if length > 0 {
			t.ContextLength = min(t.ContextLength, length)
		}
	}
}

// Unavailable says why no replica can take a request, or is nil if one can.
func (t *Target) Unavailable() *infer.Error {
	if len(t.Replicas) > 0 {
		return nil
	}
	refusal := infer.Errorf(infer.ModelUnavailable, "", "No engine is serving the model %q. Try again later.", t.Model.Name)
	if t.starting {
		refusal = infer.Errorf(infer.ModelStarting, "", "The model %q is starting. Try again shortly.", t.Model.Name)
	}
	refusal.RetryAfter = retryUnavailable
	return refusal
}
