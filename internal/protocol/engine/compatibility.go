package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/pool"
)

// CheckVersion holds vLLM to the oldest release without known flaws, and returns the one that runs.
// It returns none for llama.cpp, whose build number depends on who packaged it.
func (c *Client) CheckVersion(ctx context.Context, address string, spec v1alpha1.Engine) (string, error) {
	if spec.Kind == v1alpha1.EngineLlamaCpp {
		return "", nil
	}
	v, err := c.version(ctx, address)
	if err != nil {
		return "", fmt.Errorf("the engine doesn't give its version (%w); check engine.kind, and let /version through any proxy", err)
	}
	if flaws := v.flaws(); flaws != "" {
		return "", errors.New(flaws)
	}
	return fmt.Sprintf("vLLM %d.%d", v.major, v.minor), nil
}

// CheckMetrics returns nil if an engine has every series that Saltgate reads, and the KV cache of its profile.
func (c *Client) CheckMetrics(ctx context.Context, address string, launch pool.Launch) error {
	missing, advice := []string{vllmRunning, vllmWaiting, vllmKVUsage, vllmPrompt, vllmGenerated, vllmPreempted}, "start vLLM without --disable-log-stats"
	if launch.Spec.Engine.Kind == v1alpha1.EngineLlamaCpp {
		missing, advice = []string{llamaRunning, llamaWaiting, llamaPrompt, llamaGenerated}, "start llama-server with --metrics"
	} else if launch.Model.Spec.Generates() {
		missing = append(missing, cacheInfo)
	}
	var dtype string
	err := c.samples(ctx, address, func(name, labels string, _ float64) {
		if missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == name }); name == cacheInfo {
			dtype = cmp.Or(label(labels, "cache_dtype"), "auto")
		}
	})
	switch wanted := cmp.Or(launch.Spec.Engine.KVCacheDtype, "auto"); {
	case err != nil:
		return fmt.Errorf("the engine's metrics can't be read (%w); %s", err, advice)
	case len(missing) > 0:
		return fmt.Errorf("the engine's metrics lack %s; %s", strings.Join(missing, ", "), advice)
	case dtype != "" && dtype != wanted && (wanted != "auto" || quantizedKV(dtype)):
		return fmt.Errorf("the engine's KV cache is %.40q, and the profile's %q; make engine.kvCacheDtype and --kv-cache-dtype agree", dtype, wanted)
	}
	return nil
}

// CheckPriority reports whether an engine is known to order its queue by tier. One that doesn't is
// at fault only if its profile says that it should.
func CheckPriority(spec v1alpha1.Engine, startup pool.Startup) (finding string, err error) {
	switch {
	case spec.Kind == v1alpha1.EngineLlamaCpp || spec.SchedulingPolicy == "fcfs":
		return "the engine takes no priority, so only the gateway's queue orders tiers", nil
	case startup.Policy == "":
		return "not seen: whether the engine has --scheduling-policy priority, without which it ignores tiers", nil
	case startup.Policy != "priority":
		return "", errors.New("the engine ignores priority; let --scheduling-policy reach it, or set engine.schedulingPolicy to fcfs")
	}
	return "priority is on", nil
}

// PrefillChunk is how many tokens of a prompt an engine computes in one step. Without a setting it is
// llama.cpp's default, or vLLM's on a large GPU.
func PrefillChunk(spec v1alpha1.Engine) int {
	if spec.Kind == v1alpha1.EngineLlamaCpp {
		return 512
	}
	return cmp.Or(spec.MaxNumBatchedTokens, 8192)
}

// Quantizes reports whether a profile narrows the weights or the KV cache.
func Quantizes(spec v1alpha1.Engine) bool {
	return spec.Quantization != "" || quantizedKV(spec.KVCacheDtype)
}

func quantizedKV(dtype string) bool {
	return !slices.Contains([]string{"", "auto", "float16", "bfloat16"}, dtype)
}
