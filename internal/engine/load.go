package engine

import (
	"cmp"
	"context"
	"errors"

	"saltgate/internal/pool"
)

// Load reads an engine's gauges. Names match exactly, since others share these prefixes. Each
// data-parallel rank has its own series: counts add up, and the fullest cache is the one that matters.
func (c *Client) Load(ctx context.Context, address string) (load pool.Load, err error) {
	counted := false
	err = c.samples(ctx, address, func(name, labels string, value float64) {
		if !(value >= 0 && value < 1e9) { // true for NaN too
			return
		}
		switch name {
		case vllmRunning, vllmWaiting, llamaRunning, llamaWaiting:
			load.Open, counted = load.Open+int(value), true
		case vllmKVUsage:
			load.KVUsage = max(load.KVUsage, value)
		case cacheInfo:
			load.CacheTokens += cmp.Or(count(labels, "kv_cache_size_tokens"), count(labels, "num_gpu_blocks")*count(labels, "block_size"))
		}
	})
	if err == nil && !counted {
		err = errors.New("the engine's metrics have no count of its requests")
	}
	return load, err
}
