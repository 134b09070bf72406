package sidecar

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"

	"saltgate/internal/protocol/engine"
)

// WeightsArgument stands for the weights in an engine's command: their path is known only once they are fetched.
const WeightsArgument = "{weights}"

const (
	pollEvery = 100 * time.Millisecond
	// StopGrace is how long an engine that has drained gets to end.
	StopGrace = 10 * time.Second
	// RoutingLag is how long control and the gateways may take to learn that a pod is terminating.
	RoutingLag = 5 * time.Second
	// maxSilences is how often in a row a draining engine may fail to give its load before it counts as gone.
	maxSilences = 20
)

// RunEngine runs an engine to its end, with its output filtered to out. The end of ctx asks it to stop.
func (p Pod) RunEngine(ctx context.Context, command []string, out io.Writer) error {
	path, err := os.ReadFile(p.path(weightsFile))
	if err != nil {
		return fmt.Errorf("the sidecar has not provided the weights: %w", err)
	}
	if command = slices.Clone(command); slices.Contains(command, WeightsArgument) {
		command[slices.Index(command, WeightsArgument)] = string(path)
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		if command[0], _ = exec.LookPath("./" + command[0]); command[0] == "" { // where llama.cpp's images keep it
			return fmt.Errorf("%w; check the pool's engine.image and engine.kind", err)
		}
	}
	var log engine.LogFilter
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout = log.To(out)
	cmd.Stderr, cmd.WaitDelay = cmd.Stdout, StopGrace
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }

	running, stop := context.WithCancel(ctx)
	defer stop()
	go p.sealOnceUp(running, &log)
	if err := cmd.Run(); ctx.Err() == nil {
		return fmt.Errorf("the engine has ended (%v)", err) //nolint:errorlint // it may be nil
	}
	return nil
}

func (p Pod) sealOnceUp(ctx context.Context, log *engine.LogFilter) {
	for engines := engine.NewClient(); ctx.Err() == nil; time.Sleep(pollEvery) {
		asking, cancel := context.WithTimeout(ctx, askTimeout)
		err := engines.Healthy(asking, p.EngineURL)
		if cancel(); err != nil {
			continue
		}
		log.Seal()
		findings, _ := json.Marshal(log.Startup()) // strings
		if p.share(startupFile, bytes.NewReader(findings)) == nil {
			return
		}
	}
}

// Drain returns once the engine has had no running or waiting request for two looks in a row, or is gone.
// It first waits out lag, since until then a gateway may send another. Only ctx bounds it.
func (p Pod) Drain(ctx context.Context, lag time.Duration) {
	if _, err := os.Stat(p.path(startupFile)); err != nil {
		return // it never came up, so it was never routed to
	}
	engines := engine.NewClient()
	for idle, silences, wait := 0, 0, lag; idle < 2 && silences < maxSilences; wait = 5 * pollEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		asking, cancel := context.WithTimeout(ctx, askTimeout)
		load, err := engines.Load(asking, p.EngineURL)
		switch cancel(); {
		case err != nil:
			idle, silences = 0, silences+1
		case load.Open > 0:
			idle, silences = 0, 0
		default:
			idle++
		}
	}
}
