package sizing

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
)

// servedBits is the width of an unquantized weight. vLLM narrows float32 to it.
const servedBits = 16

// WeightBytes returns the size of the weights in a JSON weights.Manifest, and 0 if it has none.
// A manifest may hold the same weights in several formats, of which vLLM loads one.
func WeightBytes(manifest []byte) int64 {
	var listed struct {
		Files []struct {
			Name string `json:"name"`
			Size int64  `json:"size"`
		} `json:"files"`
	}
	if json.Unmarshal(manifest, &listed) != nil {
		return 0
	}
	sizes := map[string]int64{}
	for _, f := range listed.Files {
		sizes[strings.ToLower(path.Ext(f.Name))] += f.Size
	}
	return cmp.Or(sizes[".safetensors"], sizes[".bin"], sizes[".pt"], sizes[".pth"], sizes[".gguf"])
}

// Loaded returns the GPU memory that files of weights take, under a pool's quantization if it has one.
func (m Model) Loaded(fileBytes int64, quantization string) int64 {
	if m.Quantization != "" {
		return fileBytes
	}
	if m.float32 {
		fileBytes /= 2
	}
	return int64(float64(fileBytes) * cmp.Or(quantizations[quantization].bits, servedBits) / servedBits)
}

// Weigh returns the GPU memory that a number of parameters take. It is false if the width of a
// quantized weight is unknown.
func (m Model) Weigh(parameters float64, quantization string) (bytes int64, known bool) {
	bits := float64(servedBits)
	if method := cmp.Or(m.Quantization, quantization); method != "" {
		bits = cmp.Or(m.weightBits, quantizations[method].bits)
	}
	return int64(math.Round(parameters * bits / 8)), bits > 0
}
