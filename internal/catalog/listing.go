package catalog

import (
	"saltgate/internal/isolation"
	"saltgate/internal/registry"
	"saltgate/internal/tenant"
)

// Listings describes what a caller may use, by name.
func (s *Snapshot) Listings(caller tenant.Caller) (visible []registry.Listing) {
	for _, model := range s.models {
		if offer, target, refusal := s.Resolve(caller, model.Name); refusal == nil {
			visible = append(visible, target.listing(offer, caller.Tenant))
		}
	}
	return visible
}

func (t *Target) listing(offer registry.Offer, owner *tenant.Tenant) registry.Listing {
	l := registry.Listing{Offer: offer, ContextLength: t.ContextLength, Serving: len(t.Replicas) > 0}
	if owner.MaxContext > 0 {
		l.ContextLength = min(l.ContextLength, owner.MaxContext)
	}
	for i, replica := range t.Replicas {
		l.Caches = l.Caches || replica.Isolation == isolation.Proven
		if quantization := t.Engines[replica.ID].Quantization; i == 0 {
			l.Quantization = quantization
		} else if quantization != l.Quantization {
			l.Quantization = ""
		}
	}
	return l
}
