package engine

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"saltgate/internal/domain/pool"
)

// maxStartupLine holds the line in which vLLM lists its arguments.
const maxStartupLine = 16 << 10

type sign struct{ logged, meaning string }

// Both engines log these and carry on, so nothing else shows them.
var (
	fallbacks = []sign{
		{"Failed to import from vllm._C", "vLLM's compiled kernels are missing; install a build for this hardware"},
		{"does not have native support for FP", "the GPU has no kernel for this quantization, which is emulated; choose another quantization or GPU"},
		{"dequantize weights on the fly", "the weights are dequantized at every step; choose another quantization or GPU"},
		{"dequantized to BF16 on the fly", "the weights are dequantized at every step; choose another quantization or GPU"},
		{"Falling back to unoptimized AWQ kernels", "some layers run on unoptimized AWQ kernels; use a checkpoint whose shapes Marlin supports"},
		{"Falling back to Moe WNA16 kernels", "the experts run on generic kernels; use a checkpoint whose shapes Marlin supports"},
		{"Falling back to Triton Attention backend.", "attention fell back to Triton; set engine.attentionBackend to one that supports the profile"},
		{"Cannot use AttentionBackendEnum.", "the attention backend that was asked for can't run here; change or remove engine.attentionBackend"},
		{"failed to initialize backend from", "one of llama.cpp's backends did not load; install a build for this hardware and its driver"},
		{"failed to initialize CUDA", "llama.cpp could not use the GPU, and runs on the CPU; check the driver"},
	}
	cautions = []sign{
		{"Using default MoE config", "the experts' kernels are not tuned for this GPU"},
		{"FlashInfer top-p/top-k sampling unavailable", "sampling runs without FlashInfer"},
		{"Failed to create oneDNN linear", "linear layers run without oneDNN"},
		{"Your device ", "the device lacks the model's number format, so another is used"},
		{"Flash Attention was auto, set to disabled", "attention runs without Flash Attention"},
	}
	policyArgument = regexp.MustCompile(`'scheduling_policy': '(\w{1,20})'`)
)

var noMemory = regexp.MustCompile(`(?i)out of memory|(failed|unable) to allocate|cannot allocate memory|bad_alloc|` +
	`available KV cache memory|no available memory|free memory on device`)

// LacksMemory reports whether an engine's line says that it ran out of memory.
func LacksMemory(line string) bool { return noMemory.MatchString(line) }

// startupReader gathers findings from a log. They are fixed sentences, so none of its text leaves.
type startupReader struct {
	mu    sync.Mutex
	line  []byte
	found pool.Startup
}

func (s *startupReader) read(output []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for piece := range bytes.Lines(output) {
		s.line = append(s.line, piece[:min(len(piece), maxStartupLine-len(s.line))]...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			s.judge(string(s.line))
			s.line = s.line[:0]
		}
	}
}

func (s *startupReader) judge(line string) {
	s.found.Fallbacks = appendMeanings(s.found.Fallbacks, fallbacks, line)
	s.found.Cautions = appendMeanings(s.found.Cautions, cautions, line)
	if strings.Contains(line, "non-default args: ") {
		s.found.Policy = "fcfs"
		if given := policyArgument.FindStringSubmatch(line); given != nil {
			s.found.Policy = given[1]
		}
	}
}

func appendMeanings(found []string, signs []sign, line string) []string {
	for _, sign := range signs {
		if strings.Contains(line, sign.logged) && !slices.Contains(found, sign.meaning) {
			found = append(found, sign.meaning)
		}
	}
	return found
}

func (s *startupReader) findings() pool.Startup {
	s.mu.Lock()
	defer s.mu.Unlock()
	return pool.Startup{Fallbacks: slices.Clone(s.found.Fallbacks), Cautions: slices.Clone(s.found.Cautions), Policy: s.found.Policy}
}
