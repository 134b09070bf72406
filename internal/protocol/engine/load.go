package engine

import (
	"cmp"
	"context"
	"fmt"

	"saltgate/internal/domain/pool"
)

// Load reads an engine's gauges. Names match exactly, since others share these prefixes. Each
// data-parallel rank has its own series: counts add up, and the fullest cache is the one that matters.
func (c *Client) Load(ctx context.Context, address string) (load pool.Load, err error) {
	seen := map[string]bool{}
	err = c.samples(ctx, address, func(name, labels string, value float64) {
		if !(value >= 0 && value < 1e17) { // true for NaN too
			return
		}
		switch gauge := int(min(value, 1e9)); name {
		case vllmRunning, llamaRunning:
			load.Open += gauge
		case vllmWaiting, llamaWaiting:
			load.Open, load.Waiting = load.Open+gauge, load.Waiting+gauge
		case vllmKVUsage:
			load.KVUsage = max(load.KVUsage, value)
		case vllmPrompt, llamaPrompt:
			load.Computed += int64(value)
		case vllmPreempted:
			load.Preemptions += int64(value)
		case cacheInfo:
			load.CacheTokens += cmp.Or(count(labels, "kv_cache_size_tokens"), count(labels, "num_gpu_blocks")*count(labels, "block_size"))
		default:
			return
		}
		seen[name] = true
	})
	if err != nil {
		return pool.Load{}, err
	}
	expected := []string{vllmPreempted, vllmKVUsage, vllmWaiting, vllmRunning}
	if seen[llamaRunning] || seen[llamaWaiting] {
		expected = []string{llamaWaiting, llamaRunning}
	}
	for _, name := range expected {
		if !seen[name] {
			load.Lacks = name
		}
	}
	if !seen[vllmRunning] && !seen[llamaRunning] {
		err = fmt.Errorf("the engine's metrics lack %s", load.Lacks)
	}
	return load, err
}
