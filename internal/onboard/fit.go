package onboard

import (
	"context"
	"fmt"

	"saltgate/api/v1alpha1"
	"saltgate/internal/engine"
	"saltgate/internal/registry"
	"saltgate/internal/store"
)

// checkFit holds each pool to its model, as both will be once the documents are stored. Either may
// be the one that changes.
func (s *Service) checkFit(ctx context.Context, changes []store.ModelChange, docs []v1alpha1.ModelPool) error {
	storedModels, err := s.Store.Models(ctx)
	if err != nil {
		return err
	}
	storedPools, err := s.Store.Pools(ctx)
	if err != nil {
		return err
	}
	models, pools := map[string]registry.Model{}, map[string]v1alpha1.PoolSpec{}
	for _, model := range storedModels {
		models[model.Name] = model
	}
	for _, change := range changes {
		models[change.Model.Name] = change.Model
	}
	for _, p := range storedPools {
		pools[p.Name] = p.Spec
	}
	for _, doc := range docs {
		pools[doc.Metadata.Name] = doc.Spec
	}
	for name, spec := range pools {
		if err := engine.Unfit(spec, models[spec.ModelRef].Spec); err != nil {
			return Refusal{fmt.Errorf("pool %s: %w", name, err)}
		}
	}
	return nil
}
