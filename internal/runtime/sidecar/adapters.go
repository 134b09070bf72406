package sidecar

import (
	"context"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"saltgate/internal/model/weights"
)

const (
	adaptersEvery = 500 * time.Millisecond
	retryAfter    = 15 * time.Second
	loadTimeout   = 2 * time.Minute
)

// held is an adapter whose files the node's cache has to keep: the engine may read them again.
type held struct {
	life    context.Context
	release context.CancelFunc
	failure string
	retryAt time.Time
}

// KeepAdapters makes the engine's adapters those of a file, until ctx ends. The file is JSON: each
// one's manifest, by its engine-side name.
func (s *Sidecar) KeepAdapters(ctx context.Context, file string) {
	adapters := map[string]*held{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(adaptersEvery):
		}
		var wanted map[string]weights.Manifest
		if encoded, err := os.ReadFile(file); err != nil || json.Unmarshal(encoded, &wanted) != nil {
			continue // it is empty until control has had something to say
		}
		failures := map[string]string{}
		s.reconcile(ctx, wanted, adapters)
		for name, adapter := range adapters {
			if adapter.failure != "" {
				failures[name] = adapter.failure
			}
		}
		s.mu.Lock()
		s.failures = failures
		s.mu.Unlock()
	}
}

func (s *Sidecar) reconcile(ctx context.Context, wanted map[string]weights.Manifest, adapters map[string]*held) {
	asking, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	loaded, err := s.Engines.Adapters(asking, s.EngineURL)
	if err != nil {
		return // the engine is not up
	}
	for _, name := range loaded {
		if _, keep := wanted[name]; !keep {
			_ = s.Engines.UnloadAdapter(asking, s.EngineURL, name) // the next round tries again
		}
	}
	for name, adapter := range adapters {
		if _, keep := wanted[name]; !keep {
			adapter.release()
			delete(adapters, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		adapter := adapters[name]
		if adapter == nil {
			adapter = new(held)
			adapter.life, adapter.release = context.WithCancel(ctx)
			adapters[name] = adapter
		}
		if slices.Contains(loaded, name) || time.Now().Before(adapter.retryAt) {
			continue
		}
		adapter.failure = ""
		if err := s.load(adapter.life, name, wanted[name]); err != nil {
			s.Log.Error("an adapter did not load", "name", name, "error", err)
			adapter.failure, adapter.retryAt = err.Error(), time.Now().Add(retryAfter)
		}
	}
}

func (s *Sidecar) load(life context.Context, name string, manifest weights.Manifest) error {
	folder, err := s.Weights.Fetch(life, manifest, weights.Safetensors)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(life, loadTimeout)
	defer cancel()
	return s.Engines.LoadAdapter(ctx, s.EngineURL, name, folder)
}
