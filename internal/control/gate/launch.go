package gate

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"saltgate/internal/model/weights"
)

func (t *trial) holdsNoWeights() string {
	if t.hasEndpoints() {
		return "endpoints load their own weights"
	}
	return ""
}

func (t *trial) manifest() (manifest weights.Manifest, err error) {
	if err := json.Unmarshal(t.launch.Model.Revision.Manifest, &manifest); err != nil {
		return manifest, fmt.Errorf("read the model's manifest: %w", err)
	}
	return manifest, nil
}

func (t *trial) digests(ctx context.Context) error {
	manifest, err := t.manifest()
	if err != nil {
		return err
	}
	detail, err := t.Weights.Secure(ctx, manifest)
	t.found("%s", detail)
	return err
}

// launched asks each engine itself: control keeps one listed as ready through a few missed checks.
func (t *trial) launched(ctx context.Context) error {
	wanted := t.launch.ContextLength()
	for _, replica := range t.replicas {
		asked, cancel := context.WithTimeout(ctx, statusTimeout)
		length, err := t.Engines.ContextLength(asked, replica.Status(), t.launch.Spec.Engine)
		cancel()
		switch {
		case err != nil:
			return fmt.Errorf("it has no engine that serves at %s (%w); see saltgate pool show %s", replica.Address, err, t.launch.Pool)
		case length == 0:
			t.found("not seen: the engine's context")
		case length < wanted:
			return fmt.Errorf("%s has a context of %d tokens, and %d were asked for; give the engine more, or lower the model's contextLength or engine.maxModelLen",
				replica.Address, length, wanted)
		default:
			t.found("up with a context of %d tokens", length)
		}
		startup := t.Startup(t.launch.Pool, replica.ID)
		for _, caution := range startup.Cautions {
			t.flag("%s", caution)
		}
		if len(startup.Fallbacks) > 0 {
			return fmt.Errorf("the log of %s shows that %s", replica.ID, startup.Fallbacks[0])
		}
	}
	if t.hasEndpoints() {
		t.found("not seen: an endpoint's flags and start-up log, and so which kernels it runs")
	} else {
		t.found("its log shows no fallback to slow or missing kernels")
	}
	return nil
}

func (t *trial) isolation(ctx context.Context) error {
	replicas, err := t.Prove(ctx, t.launch.Pool)
	for _, replica := range replicas {
		t.found("%s is %s", replica.ID, replica.Isolation)
	}
	return err
}
