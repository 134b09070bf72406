package catalog

import (
	"maps"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/infer"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/tenant"
	"saltgate/internal/tokenizer"
)

// Snapshot is the configuration at one version. Nothing in it ever changes.
type Snapshot struct {
	Version  int64
	Secret   string // the fingerprint of the master secret in use
	tenants  map[string]*tenant.Tenant
	groups   map[string]*tenant.TrustGroup
	keys     map[tenant.Hash]*tenant.Key
	models   []*registry.Model // by name
	targets  map[TargetID]*Target
	pinned   map[string]*Target // by replica id
	counters map[counterID]*tokenizer.Counter
}

func (s *Snapshot) with(changes store.Changes, counters map[counterID]*tokenizer.Counter) *Snapshot {
	next := &Snapshot{
		Version: changes.Version, Secret: changes.Secret,
		tenants:  merged(s.tenants, changes.Tenants, func(t *tenant.Tenant) (string, *tenant.Tenant) { return t.ID, t }),
		groups:   merged(s.groups, changes.Groups, func(g *tenant.TrustGroup) (string, *tenant.TrustGroup) { return g.ID, g }),
		keys:     merged(s.keys, changes.Keys, func(k *store.HashedKey) (tenant.Hash, *tenant.Key) { return tenant.Hash(k.Hash), &k.Key }),
		counters: counters,
	}
	next.targets, next.pinned = newTargets(changes, counters)
	for i := range changes.Models {
		next.models = append(next.models, &changes.Models[i])
	}
	return next
}

// merged leaves base as it is, and shares it if nothing has changed.
func merged[K comparable, V, Row any](base map[K]V, changed []Row, entry func(*Row) (K, V)) map[K]V {
	if len(changed) == 0 {
		return base
	}
	next := make(map[K]V, len(base)+len(changed))
	maps.Copy(next, base)
	for i := range changed {
		key, value := entry(&changed[i])
		next[key] = value
	}
	return next
}

// Caller finds who has a key, and whether they may use a scope.
func (s *Snapshot) Caller(hash tenant.Hash, scope string, now time.Time) (tenant.Caller, *infer.Error) {
	key := s.keys[hash]
	if key == nil || !key.ValidAt(now) {
		return tenant.Caller{}, InvalidKey()
	}
	caller := tenant.Caller{Tenant: s.tenants[key.TenantID], Key: key, Group: s.groups[key.TrustGroup]}
	if caller.Tenant.Suspended {
		return caller, Suspended()
	}
	if !key.HasScope(scope) {
		return caller, infer.Errorf(infer.InsufficientScope, "", "This API key lacks the scope '%s'.", scope)
	}
	return caller, nil
}

// InvalidKey refuses a key without saying whether it ever existed.
func InvalidKey() *infer.Error {
	return infer.Errorf(infer.InvalidAPIKey, "", "The API key is missing, wrong, revoked, disabled or expired. Send it as 'Authorization: Bearer KEY'.")
}

// Suspended refuses a suspended tenant.
func Suspended() *infer.Error {
	return infer.Errorf(infer.TenantSuspended, "", "This account is suspended. Ask its operator to resume it.")
}

// Models lists what a caller may use, by name.
func (s *Snapshot) Models(caller tenant.Caller) (visible []registry.Offer) {
	for _, model := range s.models {
		if offer, _, refusal := s.Resolve(caller, model.Name); refusal == nil {
			visible = append(visible, offer)
		}
	}
	return visible
}

// Resolve finds a model, and the pools that serve it to a caller.
func (s *Snapshot) Resolve(caller tenant.Caller, name string) (registry.Offer, *Target, *infer.Error) {
	target, tier := s.targetOf(caller.Tenant, name)
	if target == nil || target.Model.State != registry.Live {
		return registry.Offer{}, nil, infer.Errorf(infer.ModelNotFound, "model", "There is no model %.200q. GET /v1/models lists them.", name)
	}
	if !caller.Key.AllowsModel(name) {
		return registry.Offer{}, nil, infer.Errorf(infer.InsufficientScope, "model", "This API key may not use the model %q.", name)
	}
	return registry.Offer{Model: target.Model, Tier: tier}, target, nil
}

// targetOf goes by which pools exist, and never by which are up: an outage must not move a tenant
// to a lower tier.
func (s *Snapshot) targetOf(owner *tenant.Tenant, model string) (target *Target, tier string) {
	if own := s.targets[TargetID{model, v1alpha1.TierDedicated, owner.ID}]; own != nil {
		return own, v1alpha1.TierDedicated
	}
	preferred := func(t *Target) bool {
		return t != nil && (owner.Tier != v1alpha1.TierShared || t.Reserved[owner.ID] > 0)
	}
	for _, poolTier := range []string{v1alpha1.TierReserved, v1alpha1.TierShared} {
		if target = s.targets[TargetID{model, poolTier, ""}]; preferred(target) {
			return target, v1alpha1.TierReserved
		}
	}
	return target, v1alpha1.TierShared
}

// Target returns the pools of an id as they are now, or nil if there are none.
func (s *Snapshot) Target(id TargetID) *Target { return s.targets[id] }

// Pinned finds one replica of a model for a probe. It need not be proven, nor the model live.
func (s *Snapshot) Pinned(name, replica string) (*Target, *infer.Error) {
	if target := s.pinned[replica]; target != nil && target.Model.Name == name {
		return target, nil
	}
	return nil, infer.Errorf(infer.ModelUnavailable, "", "The model %.200q has no ready replica %.200q.", name, replica)
}

// SampleGroups returns up to count trust groups, from a different place each time.
func (s *Snapshot) SampleGroups(count int) (sample []*tenant.TrustGroup) {
	for _, group := range s.groups {
		if sample = append(sample, group); len(sample) == count {
			break
		}
	}
	return sample
}
