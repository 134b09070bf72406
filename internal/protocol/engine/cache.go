package engine

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/isolation"
)

// vLLM's block on a GPU, unless its metrics say otherwise.
const defaultBlockSize = 16

const cacheInfo = "vllm:cache_config_info"

// label returns the value of a label, matching its whole name: mamba_block_size is not block_size.
func label(labels, name string) string {
	_, rest, _ := strings.Cut(","+labels, ","+name+`="`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}

// count is a label's number, or 0 if it has none.
func count(labels, name string) int64 {
	number, _ := strconv.ParseUint(label(labels, name), 10, 31)
	return int64(number)
}

// Cache describes an engine's prefix cache. Where its metrics don't answer, caching is taken to be on,
// so that the engine has to show a hit.
func (c *Client) Cache(ctx context.Context, address string, spec v1alpha1.Engine) isolation.Cache {
	if spec.Kind == v1alpha1.EngineLlamaCpp {
		return isolation.Cache{BlockSize: 1, Ranks: 1, Off: true, Unsalted: true} // every request turns reuse off
	}
	cache, ranks, off := isolation.Cache{BlockSize: defaultBlockSize}, 0, 0
	err := c.samples(ctx, address, func(name, labels string, _ float64) {
		if name != cacheInfo {
			return
		}
		if ranks++; label(labels, "enable_prefix_caching") == "False" {
			off++
		}
		// A model with several kinds of layer has a block for each. The first label is the least of them, and hits
		// come in multiples of the second.
		block := max(count(labels, "block_size"), count(labels, "effective_attention_block_size"))
		cache.BlockSize = cmp.Or(block, cache.BlockSize)
	})
	cache.Ranks, cache.Off = max(ranks, spec.Parallelism.Data, 1), err == nil && ranks > 0 && off == ranks
	return cache
}
