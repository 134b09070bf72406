package rollout

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
)

// Promotion is a revision that has passed the gate, with the traffic that it is to get.
type Promotion struct {
	Revision int `json:"revision"`
	// Share is a percentage. At 100 the revision becomes the champion.
	Share  int               `json:"share"`
	Gated  map[string]string `json:"gated"` // the gate key of each pool of its lineup
	Waiver registry.Waiver   `json:"waiver"`
}

// Propose describes the promotion of the latest revision as things stand, and returns the pools to be gated.
func (s *State) Propose(share int, waiver registry.Waiver) (Promotion, []pool.Pool, error) {
	promotion := Promotion{Revision: s.Latest, Share: share, Gated: map[string]string{}, Waiver: waiver}
	if share < 100 && (s.Latest == s.champion() || len(s.running(s.Latest)) == 0) {
		return promotion, nil, errors.New("a share needs a challenger with a pool of its own; apply one, or leave out --share")
	}
	lineup, err := s.Lineup(s.Latest)
	for _, p := range lineup {
		promotion.Gated[p.Name] = s.Launch(p, s.Latest).GateKey()
	}
	return promotion, lineup, err
}

// Changes reports whether a promotion would give tenants anything that they don't have.
func (s *State) Changes(p Promotion) bool { return !s.State.Serves() || p.Revision != s.champion() }

// Promote carries a promotion out, unless something has changed since its gate.
func (s *State) Promote(p Promotion) error {
	now, lineup, err := s.Propose(p.Share, p.Waiver)
	if err != nil {
		return err
	}
	if now.Revision != p.Revision || !maps.Equal(now.Gated, p.Gated) || s.State == registry.Retired {
		return errors.New("it has changed since its gate was run; promote it again")
	}
	if s.seal(p.Revision, lineup); p.Share < 100 {
		s.Share = p.Share
		return nil
	}
	if !s.State.Serves() || p.Revision == s.champion() { // a new revision alone doesn't take a deprecation back
		s.State, s.Deprecation = registry.Live, nil
	}
	return s.flip(p.Revision, lineup)
}

// RollBack ends the challenger's share if it has one, and otherwise returns to the previous champion.
func (s *State) RollBack() error {
	switch {
	case s.Share > 0:
		s.Share = 0
		return nil
	case s.Previous == 0 || !s.State.Serves():
		return errors.New("it has no earlier revision to return to; to stop it, use saltgate model disable")
	}
	lineup, err := s.Lineup(s.Previous)
	if err != nil {
		return err
	}
	err = s.flip(s.Previous, lineup)
	s.Previous = 0 // or a repeat of the command would bring the bad revision back
	return err
}

// flip refuses to leave a tier that is served now without an engine.
func (s *State) flip(to int, lineup []pool.Pool) error {
	if to == s.champion() {
		return nil
	}
	serves := func(p pool.Pool) bool {
		return slices.ContainsFunc(p.Replicas, func(r pool.Replica) bool { return r.Serves() })
	}
	for _, old := range s.running(s.champion()) {
		if serves(old) && !slices.ContainsFunc(lineup, func(p pool.Pool) bool { return sameAudience(p, old) && (serves(p) || p.Asleep()) }) {
			return fmt.Errorf("revision %d has no engine that can take over from %s yet; see saltgate pool list", to, old.Name)
		}
	}
	for i := range s.Pools {
		if slices.ContainsFunc(lineup, func(p pool.Pool) bool { return p.Name == s.Pools[i].Name }) {
			s.Pools[i].Revision = to
		}
	}
	s.Previous, s.Revision, s.Share = s.champion(), s.Revisions[to], 0
	return nil
}
