package engine_test

import (
	"slices"
	"strings"
	"testing"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
	"saltgate/internal/protocol/engine"
)

func TestPoolFieldsBecomeLaunchFlags(t *testing.T) {
	const vllm, llama = "serve W --uds S --served-model-name m ", "--model W --alias m "
	const llamaAlways = " --metrics --no-webui --offline --no-slots --cache-ram 0 --no-prefill-assistant --host S"
	for fields, want := range map[string]string{
		"{kind: vllm}": vllm + "--max-model-len 4096 --scheduling-policy priority " +
			"--enable-prompt-tokens-details --enable-scale-out --disable-uvicorn-access-log",

		`{maxModelLen: 2048, parallelism: {tensor: 2, pipeline: 3, data: 4, expert: true}, quantization: awq, kvCacheDtype: fp8,
		gpuMemoryUtilization: 0.85, maxNumSeqs: 64, maxNumBatchedTokens: 8192, blockSize: 32, enforceEager: true, toolCallParser: hermes,
		reasoningParser: qwen3, speculativeConfig: {method: ngram, numSpeculativeTokens: 4, promptLookupMax: 5}, trustRemoteCode: true,
		schedulingPolicy: fcfs, enablePromptTokensDetails: false}`: vllm + "--max-model-len 2048 " +
			"--tensor-parallel-size 2 --pipeline-parallel-size 3 --data-parallel-size 4 --enable-expert-parallel --quantization awq --kv-cache-dtype fp8 " +
			"--gpu-memory-utilization 0.85 --max-num-seqs 64 --max-num-batched-tokens 8192 --block-size 32 --enforce-eager " +
			"--enable-auto-tool-choice --tool-call-parser hermes --reasoning-parser qwen3 " +
			`--speculative-config {"method":"ngram","num_speculative_tokens":4,"prompt_lookup_max":5} --trust-remote-code ` +
			"--scheduling-policy fcfs --enable-scale-out --disable-uvicorn-access-log",

		"{kind: llamacpp}": llama + "--parallel 4 --ctx-size 16384" + llamaAlways,
		"{kind: llamacpp, maxNumSeqs: 2, maxModelLen: 1000}": llama + "--parallel 2 --ctx-size 2000" + llamaAlways,
	} {
		docs, err := v1alpha1.Parse([]byte("apiVersion: saltgate.dev/v1alpha1\nkind: ModelPool\nmetadata: {name: p}\nspec:\n  modelRef: m\n  engine: " +
			strings.Join(strings.Fields(fields), " ")))
		if err != nil {
			t.Fatal(err)
		}
		docs.Pools[0].SetDefaults()
		launch := pool.Launch{Spec: docs.Pools[0].Spec, Model: registry.Model{Revision: registry.Revision{ContextLength: 4096}}}
		if args, _ := engine.Command(launch, "W", "S"); !slices.Equal(args, strings.Fields(want)) {
			t.Errorf("%s\n got %q\nwant %s", fields, args, want)
		}
	}
}

func TestVLLMIsStartedOfflineAndWithoutAKey(t *testing.T) {
	_, env := engine.Command(pool.Launch{}, "W", "S")
	for _, setting := range []string{"HF_HUB_OFFLINE=1", "VLLM_NO_USAGE_STATS=1", "VLLM_API_KEY=", "VLLM_MAX_STOP_STRINGS=16"} {
		if !slices.Contains(env, setting) {
			t.Errorf("%q lacks %s", env, setting)
		}
	}
}
