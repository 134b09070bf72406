// Package rollout decides which revision each pool of a model runs, and which revision tenants get.
// It imports only the registry, pool and the documents, and does no I/O.
package rollout

import (
	"errors"
	"fmt"
	"slices"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
)

// State is a model with its pools. After an error it is to be thrown away.
type State struct {
	registry.Model
	Pools []pool.Pool
	// Newest is the highest number that a revision has had, whether or not it is still in use.
	Newest int
}

func (s *State) champion() int { return s.Revision.Number }

// Revise makes a resolved source the latest revision. A model that tenants can't see follows its
// document at once. One that they can gets a challenger.
func (s *State) Revise(resolved registry.Revision) {
	number := 0
	for _, candidate := range []int{s.champion(), s.Latest} {
		if known := s.Revisions[candidate]; known.Files == resolved.Files && known.Commit == resolved.Commit && known.License == resolved.License {
			if known.Commit == "" { // a folder may have moved
				known.Manifest = resolved.Manifest
			}
			s.Revisions[candidate], number = known, candidate
		}
	}
	if number == 0 {
		number = s.mint(resolved)
	}
	if number != s.Latest {
		s.Latest, s.Share = number, 0
	}
	if !s.State.Serves() {
		s.follow()
	}
}

func (s *State) mint(revision registry.Revision) int {
	s.Newest++
	revision.Number, revision.Profiles = s.Newest, nil
	s.Revisions[s.Newest] = revision
	return s.Newest
}

// follow makes the latest revision the champion on the champion's own pools, whose engines are then replaced.
func (s *State) follow() {
	for i := range s.Pools {
		if p := &s.Pools[i]; p.Revision == s.champion() && p.Spec.Revision == 0 {
			p.Revision = s.Latest
		}
	}
	s.Revision, s.Share = s.Revisions[s.Latest], 0
}

// allows reports whether a revision may run with a pool's settings: any until it has taken traffic, and then those that it had.
func allows(revision registry.Revision, spec v1alpha1.PoolSpec) bool {
	return len(revision.Profiles) == 0 || slices.Contains(revision.Profiles, pool.ServingProfile(spec.Engine))
}

// Place adds a pool, or changes one. With inPlace, a serving profile may change under a live model,
// and ReplaceInPlace must follow.
func (s *State) Place(name string, spec v1alpha1.PoolSpec, inPlace bool) error {
	at := slices.IndexFunc(s.Pools, func(p pool.Pool) bool { return p.Name == name })
	isNew := at < 0
	if isNew {
		at, s.Pools = len(s.Pools), append(s.Pools, pool.Pool{Name: name, Revision: s.Latest})
	}
	p := &s.Pools[at]
	if p.Spec = spec; spec.Revision != 0 {
		p.Revision = spec.Revision
	}
	revision, known := s.Revisions[p.Revision]
	switch {
	case !known:
		return fmt.Errorf("spec.revision: %s has no revision %d in use; see saltgate model show", s.Name, p.Revision)
	case allows(revision, spec):
	case spec.Revision == 0 && (inPlace && p.Revision == s.champion() || isNew || !s.State.Serves()):
		if len(s.Revisions[s.Latest].Profiles) > 0 {
			s.Latest, s.Share = s.mint(s.Revisions[s.Latest]), 0
		}
		if p.Revision = s.Latest; !s.State.Serves() {
			s.follow()
		}
	default:
		return fmt.Errorf("spec.engine: this would change the answers of revision %d, which has taken traffic, without a gate; "+
			"apply it under a new pool name and promote the model, or add --in-place", p.Revision)
	}
	if p.Revision == s.Latest {
		s.Share = 0 // what the gate saw is no longer what would serve
	}
	return nil
}

// ReplaceInPlace makes the challenger the champion with no gate, for a machine that has no room for both.
func (s *State) ReplaceInPlace() {
	if s.State.Serves() && s.Latest != s.champion() {
		s.Previous = s.champion()
		s.follow()
		s.seal(s.Latest, s.running(s.Latest))
	}
}

func (s *State) running(revision int) []pool.Pool {
	return slices.DeleteFunc(slices.Clone(s.Pools), func(p pool.Pool) bool { return p.Revision != revision })
}

func (s *State) seal(number int, pools []pool.Pool) {
	revision := s.Revisions[number]
	if len(revision.Profiles) > 0 {
		return
	}
	for _, p := range pools {
		revision.Profiles = append(revision.Profiles, pool.ServingProfile(p.Spec.Engine))
	}
	slices.Sort(revision.Profiles)
	revision.Profiles = slices.Compact(revision.Profiles)
	s.Revisions[number] = revision
	s.Revision = s.Revisions[s.champion()]
}

func sameAudience(a, b pool.Pool) bool {
	return a.Spec.Tier == b.Spec.Tier && a.Spec.Tenant == b.Spec.Tenant
}

// ErrNoPool is the lineup of a model without pools.
var ErrNoPool = errors.New("no pool serves it; apply a ModelPool whose modelRef names it")

// Lineup returns the pools that would serve a revision: its own, and for each tier that those leave
// out, the champion's. These must have its files already, or be endpoints, whose files are their operator's affair.
func (s *State) Lineup(number int) ([]pool.Pool, error) {
	own, revision := s.running(number), s.Revisions[number]
	lineup := slices.Clone(own)
	for _, p := range s.running(s.champion()) {
		if slices.ContainsFunc(own, func(other pool.Pool) bool { return sameAudience(p, other) }) {
			continue
		}
		if hasFiles := revision.Files == s.Revision.Files || p.Spec.Replicas == nil; !hasFiles || !allows(revision, p.Spec) || p.Spec.Revision != 0 {
			return nil, fmt.Errorf("no pool of revision %d can take the place of %s; apply one in the %s tier with spec.revision: %[1]d, "+
				"or apply the model with --in-place", number, p.Name, p.Spec.Tier)
		}
		lineup = append(lineup, p)
	}
	if len(lineup) == 0 {
		return nil, ErrNoPool
	}
	return lineup, nil
}

// Launch is how a pool runs a revision.
func (s *State) Launch(p pool.Pool, revision int) pool.Launch {
	return pool.Launch{Pool: p.Name, Spec: p.Spec, Model: s.At(revision)}
}
