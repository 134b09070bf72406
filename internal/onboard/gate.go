package onboard

import (
	"context"

	"saltgate/internal/pool"
	"saltgate/internal/registry"
	"saltgate/internal/rollout"
)

// passGate returns nil if every pool of a lineup may serve the model's latest revision.
func (s *Service) passGate(ctx context.Context, _ string, _ *rollout.State, lineup []pool.Pool, _ registry.Waiver) error {
	for _, p := range lineup {
		if _, err := s.Prove(ctx, p.Name); err != nil {
			return err
		}
	}
	return nil
}
