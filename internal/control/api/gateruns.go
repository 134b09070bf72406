package api

import (
	"context"
	"sync"

	"saltgate/internal/control/gate"
)

// Watched selects a model for a call that can take minutes.
type Watched struct {
	Named
	Watch string `query:"watch" maxLength:"64" doc:"A name of the caller's choice, under which /v1/progress follows the call."`
}

// gateRuns are the calls of the gate that are under way.
type gateRuns struct {
	mu       sync.Mutex
	lines    map[string][]string      // by watch
	sweeping map[string]chan struct{} // by model; closed when the run ends
}

func newGateRuns() *gateRuns {
	return &gateRuns{lines: map[string][]string{}, sweeping: map[string]chan struct{}{}}
}

// begin has a run that sweeps wait for any other of its model: each would measure the other's load.
func (g *gateRuns) begin(ctx context.Context, in Watched, sweeps bool) (watched context.Context, end func(), err error) {
	tell := func(line string) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if in.Watch != "" {
			g.lines[in.Watch] = append(g.lines[in.Watch], line)
		}
	}
	own := make(chan struct{})
	end = func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if delete(g.lines, in.Watch); g.sweeping[in.Name] == own {
			delete(g.sweeping, in.Name)
		}
		close(own)
	}
	for sweeps {
		other := g.claim(in.Name, own)
		if other == own {
			break
		}
		tell("waiting for another run of the model's gate")
		select {
		case <-other:
		case <-ctx.Done():
			end()
			return nil, nil, context.Cause(ctx)
		}
	}
	return gate.WithProgress(ctx, tell), end, nil
}

// claim returns the run that has the model, which is own if none had.
func (g *gateRuns) claim(model string, own chan struct{}) chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sweeping[model] == nil {
		g.sweeping[model] = own
	}
	return g.sweeping[model]
}

func (g *gateRuns) progress(watch string) []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return append([]string{}, g.lines[watch]...)
}
