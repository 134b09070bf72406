package engine

import (
	"context"
	"errors"
)

// The series that Saltgate reads, apart from cacheInfo.
const (
	vllmRunning   = "vllm:num_requests_running"
	vllmWaiting   = "vllm:num_requests_waiting"
	vllmKVUsage   = "vllm:kv_cache_usage_perc"
	vllmPrompt    = "vllm:prompt_tokens_total"
	vllmGenerated = "vllm:generation_tokens_total"
	vllmPreempted = "vllm:num_preemptions_total"
	vllmDrafted   = "vllm:spec_decode_num_draft_tokens_total"
	vllmAccepted  = "vllm:spec_decode_num_accepted_tokens_total"

	llamaRunning   = "llamacpp:requests_processing"
	llamaWaiting   = "llamacpp:requests_deferred"
	llamaPrompt    = "llamacpp:prompt_tokens_total"
	llamaGenerated = "llamacpp:tokens_predicted_total"
)

// Totals are an engine's counters since its start, over all its ranks.
type Totals struct {
	Tokens            int64 // of prompts and of output
	Preemptions       int64
	Drafted, Accepted int64 // speculated tokens
}

// Totals reads an engine's counters.
func (c *Client) Totals(ctx context.Context, address string) (totals Totals, err error) {
	counters := map[string]*int64{
		vllmPrompt: &totals.Tokens, vllmGenerated: &totals.Tokens, llamaPrompt: &totals.Tokens, llamaGenerated: &totals.Tokens,
		vllmPreempted: &totals.Preemptions, vllmDrafted: &totals.Drafted, vllmAccepted: &totals.Accepted,
	}
	counted := false
	err = c.samples(ctx, address, func(name, _ string, value float64) {
		if counter := counters[name]; counter != nil && value >= 0 && value < 1e17 {
			*counter, counted = *counter+int64(value), true
		}
	})
	if err == nil && !counted {
		err = errors.New("the engine's metrics have no count of its tokens")
	}
	return totals, err
}
