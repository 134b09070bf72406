package rollout

import (
	"errors"
	"time"

	"saltgate/internal/domain/registry"
)

// Stage hides the model from tenants, so it follows its document again.
func (s *State) Stage() {
	s.State, s.Deprecation = registry.Staging, nil
	s.follow()
}

// Deprecate announces the model's end. Only Retire brings that about.
func (s *State) Deprecate(notice registry.Deprecation, now time.Time) error {
	if !s.State.Serves() {
		return errors.New("tenants can't see it, so there is nobody to tell; retire it instead")
	}
	if notice.Sunset != nil && notice.Sunset.Before(now) {
		return errors.New("the sunset is in the past; give a later one, or retire it")
	}
	if notice.Since = now.UTC().Truncate(time.Second); s.Deprecation != nil {
		notice.Since = s.Deprecation.Since
	}
	s.State, s.Deprecation = registry.Deprecated, &notice
	return nil
}

// Retire hides the model and stops its engines. A promotion brings it back.
func (s *State) Retire() error {
	s.State, s.Share = registry.Retired, 0
	return nil
}
