package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
)

// llama.cpp reserves a whole context for each slot, so it gets few unless the pool asks for more.
const defaultLlamaSlots = 4

// defaultVLLMSequences is the lower of the two limits that vLLM chooses for a GPU.
const defaultVLLMSequences = 256

// MaxSequences is how many sequences a replica runs at once.
func MaxSequences(e v1alpha1.Engine) int {
	if e.Kind == v1alpha1.EngineLlamaCpp {
		return cmp.Or(e.MaxNumSeqs, defaultLlamaSlots)
	}
	return cmp.Or(e.MaxNumSeqs, defaultVLLMSequences) * max(e.Parallelism.Data, 1)
}

// Unfit says why a pool's engines can't serve a model, or is nil if they can.
func Unfit(spec v1alpha1.PoolSpec, model v1alpha1.ModelSpec) error {
	switch {
	case spec.Engine.TrustRemoteCode && !model.Source.AllowRemoteCode:
		return errors.New("spec.engine.trustRemoteCode: the model does not allow it; set its spec.source.allowRemoteCode")
	case spec.Prefill != nil && !model.Generates():
		return fmt.Errorf("spec.prefill: a model whose task is %s has only one phase; remove it", model.Task)
	case spec.Engine.Kind != v1alpha1.EngineLlamaCpp:
	case !model.Generates():
		return fmt.Errorf("llama.cpp can't show that it keeps tenants' caches apart when the task is %s; use vllm", model.Task)
	case spec.Replicas != nil && slices.Contains(model.Capabilities, v1alpha1.CapabilityVision):
		return errors.New("llama.cpp is started without an image encoder; use vllm, or endpoints of your own")
	}
	return nil
}

// Command returns the arguments and environment that start an engine on a unix socket, or on a port of
// every interface if listen is a number.
// weights is a folder for vLLM, and a GGUF file for llama.cpp. An API key that the engine would
// inherit is cleared: the socket's folder or a network policy guards it, and Saltgate sends none.
func Command(launch pool.Launch, weights, listen string) (args, env []string) {
	if launch.Spec.Engine.Kind == v1alpha1.EngineLlamaCpp {
		return llamaArgs(launch, weights, listen), []string{"LLAMA_API_KEY="}
	}
	return vllmArgs(launch, weights, listen), []string{
		"VLLM_MAX_STOP_STRINGS=" + strconv.Itoa(infer.MaxStops),
		"VLLM_ALLOW_RUNTIME_LORA_UPDATING=" + strconv.FormatBool(launch.Spec.Engine.LoRA != nil),
		"VLLM_HTTP_TIMEOUT_KEEP_ALIVE=60",
		schemaCacheOff,
		"VLLM_API_KEY=", "VLLM_NO_USAGE_STATS=1", "DO_NOT_TRACK=1", "HF_HUB_OFFLINE=1",
	}
}

func llamaArgs(launch pool.Launch, weights, listen string) []string {
	slots := int64(MaxSequences(launch.Spec.Engine))
	return append([]string{
		"--model", weights, "--alias", launch.Spec.Engine.ServedModelName,
		"--parallel", fmt.Sprint(slots), "--ctx-size", fmt.Sprint(slots * launch.ContextLength()), // the slots share it equally
		"--metrics", "--no-webui", "--offline",
		"--no-slots", "--cache-ram", "0", // keep no prompt after its request, and show none
		"--no-prefill-assistant", // answer a closing assistant turn, as vLLM does, instead of continuing it
	}, listenArgs("--host", listen)...)
}

func listenArgs(socketFlag, listen string) []string {
	if _, err := strconv.Atoi(listen); err == nil {
		return []string{"--host", "0.0.0.0", "--port", listen}
	}
	return []string{socketFlag, listen}
}

// Program is the name of the program that Command's arguments are for.
func Program(kind string) string {
	if kind == v1alpha1.EngineLlamaCpp {
		return "llama-server"
	}
	return "vllm"
}

func vllmArgs(launch pool.Launch, weights, listen string) []string {
	e := launch.Spec.Engine
	args := append([]string{"serve", weights}, listenArgs("--uds", listen)...)
	if !launch.Model.Spec.Generates() {
		// These replies never count cached tokens, so only an engine without a cache can be trusted.
		args = append(args, "--runner", "pooling", "--no-enable-prefix-caching")
	}
	if e.LoRA != nil {
		args = append(args, "--enable-lora", "--max-lora-rank", strconv.Itoa(e.LoRA.MaxRank), "--max-loras", strconv.Itoa(e.LoRA.MaxActive))
	}
	for _, option := range []struct {
		flag  string
		value any // left out if it is zero; true stands for a flag without a value
	}{
		{"--served-model-name", e.ServedModelName},
		{"--max-model-len", int(launch.ContextLength())},
		{"--tensor-parallel-size", e.Parallelism.Tensor},
		{"--pipeline-parallel-size", e.Parallelism.Pipeline},
		{"--data-parallel-size", e.Parallelism.Data},
		{"--enable-expert-parallel", e.Parallelism.Expert},
		{"--quantization", e.Quantization},
		{"--kv-cache-dtype", e.KVCacheDtype},
		{"--attention-backend", e.AttentionBackend},
		{"--gpu-memory-utilization", e.GPUMemoryUtilization},
		{"--max-num-seqs", e.MaxNumSeqs},
		{"--max-num-batched-tokens", e.MaxNumBatchedTokens},
		{"--block-size", e.BlockSize},
		{"--enforce-eager", e.EnforceEager},
		{"--enable-auto-tool-choice", e.ToolCallParser != ""},
		{"--tool-call-parser", e.ToolCallParser},
		{"--reasoning-parser", e.ReasoningParser},
		{"--speculative-config", speculativeConfig(e.SpeculativeConfig)},
		{"--kv-transfer-config", transferConfig(launch.Phase())},
		{"--trust-remote-code", e.TrustRemoteCode},
		{"--scheduling-policy", e.SchedulingPolicy},
		{"--enable-prompt-tokens-details", e.EnablePromptTokensDetails == nil || *e.EnablePromptTokensDetails},
		// For its abort route. The others that it opens can do no more than /v1/completions on the same port.
		{"--enable-scale-out", launch.Model.Spec.Generates()},
		{"--disable-uvicorn-access-log", true},
	} {
		switch option.value {
		case "", 0, 0.0, false:
		case true:
			args = append(args, option.flag)
		default:
			args = append(args, option.flag, fmt.Sprint(option.value))
		}
	}
	return args
}

func speculativeConfig(s *v1alpha1.Speculative) string {
	if s == nil {
		return ""
	}
	encoded, _ := json.Marshal(struct { // plain values
		Method               string `json:"method,omitzero"`
		Model                string `json:"model,omitzero"`
		NumSpeculativeTokens int    `json:"num_speculative_tokens"`
		PromptLookupMax      int    `json:"prompt_lookup_max,omitzero"`
	}(*s))
	return string(encoded)
}
