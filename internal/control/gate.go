package control

import (
	"context"

	"saltgate/internal/domain/pool"
	"saltgate/internal/probe"
	"saltgate/internal/protocol/engine"
)

// Clients returns control's ways to an engine: through a gateway for inference, and straight for its status.
func (c *Controller) Clients() (*probe.Prober, *engine.Client) { return c.prober, c.engines }

// Startup returns what the log of one of a pool's engines showed. An endpoint has none.
func (c *Controller) Startup(name, replica string) pool.Startup {
	for _, instance := range c.runtime.Instances(name) {
		if instance.ID != replica {
			continue
		}
		if instance.Pod == nil {
			return instance.Startup
		}
		ctx, cancel := context.WithTimeout(c.running, healthTimeout)
		described, err := c.engines.Description(ctx, instance.Pod.Sidecar)
		if cancel(); err != nil {
			described.Startup.Fallbacks = []string{"it can't be read now: " + err.Error()} // and so must not pass
		}
		return described.Startup
	}
	return pool.Startup{}
}
