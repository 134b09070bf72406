package convert

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saltgate/internal/model/weights/gguf"
	"saltgate/internal/model/weights/weightstest"
)

const (
	attention = "model.layers.0.self_attn."
	digits    = `{"type":"Digits","individual_digits":true}`
)

// input is the tiny model with pairs of old and new text replaced in its small files.
func input(pairs ...string) Input {
	r := strings.NewReplacer(pairs...)
	return Input{
		Config: []byte(r.Replace(weightstest.Config)), Tokenizer: []byte(r.Replace(weightstest.Tokenizer)),
		TokenizerConfig: []byte(r.Replace(weightstest.TokenizerConfig)), ChatTemplate: []byte("{{ messages }}"),
	}
}

func run(t *testing.T, in Input, shards ...string) ([]byte, error) {
	t.Helper()
	plan, err := NewPlan(in)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, shard := range shards {
		paths = append(paths, filepath.Join(t.TempDir(), "model.safetensors"))
		if err := os.WriteFile(paths[len(paths)-1], []byte(shard), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	if err = plan.Write(t.Context(), &out, paths); err == nil && int64(out.Len()) != plan.Size() {
		t.Errorf("wrote %d bytes, planned %d", out.Len(), plan.Size())
	}
	return out.Bytes(), err
}

func converted(t *testing.T, in Input, shards ...string) ([]byte, gguf.Metadata) {
	t.Helper()
	out, err := run(t, in, shards...)
	if err != nil {
		t.Fatal(err)
	}
	meta, err := gguf.ReadMetadata(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	return out, meta
}

func rows(storage gguf.Type, tensor string, columns int, order ...int) (out []byte) {
	for _, row := range order {
		values := make([]float32, columns)
		for i := range values {
			values[i] = weightstest.Value(tensor, row*columns+i)
		}
		out, _ = storage.AppendRow(out, values)
	}
	return out
}

// The tensors behind this digest equal those that the gguf Python package writes.
// A new digest needs a new Version.
func TestEveryStorageAndShardingGivesTheSameKnownFile(t *testing.T) {
	const want = "4b2689d9559912fe173a1a250274d33b2fb6fcdf331e2c0f18e835d914fbc816"
	whole, rest := weightstest.Llama(), weightstest.Llama()
	first := weightstest.Shapes{"model.norm.weight": {32}}
	delete(rest, "model.norm.weight")
	for name, shards := range map[string][]string{
		"BF16": {whole.Encode("BF16")}, "F16": {whole.Encode("F16")}, "F32": {whole.Encode("F32")},
		"sharded": {first.Encode("F32"), rest.Encode("BF16")},
	} {
		if out, _ := converted(t, input(), shards...); fmt.Sprintf("%x", sha256.Sum256(out)) != want {
			t.Errorf("%s: digest %x", name, sha256.Sum256(out))
		}
	}
}

func TestLlamaInterleavesTheRowsOfEachHead(t *testing.T) {
	out, _ := converted(t, input(), weightstest.Llama().Encode("BF16"))
	if !bytes.Contains(out, rows(gguf.Q8, attention+"q_proj.weight", 32, 6, 14, 7, 15, 16, 24, 17, 25)) {
		t.Error("the rows of Q are not interleaved within heads")
	}
}

func TestQwenKeepsItsRowOrderAndItsExtraTensors(t *testing.T) {
	for name, extra := range map[string]weightstest.Shapes{
		"Qwen2": {attention + "q_proj.bias": {32}, attention + "k_proj.bias": {16}, attention + "v_proj.bias": {16}},
		"Qwen3": {attention + "q_norm.weight": {16}, attention + "k_norm.weight": {16}},
	} {
		shapes := weightstest.Llama()
		maps.Copy(shapes, extra)
		out, meta := converted(t, input("llama", strings.ToLower(name), "Llama", name), shapes.Encode("BF16"))
		if meta.Integers[strings.ToLower(name)+".attention.key_length"] != 16 ||
			!bytes.Contains(out, rows(gguf.Q8, attention+"q_proj.weight", 32, 0, 1, 2, 3)) {
			t.Errorf("%s: wrong keys or row order", name)
		}
		for tensor, shape := range extra {
			if !bytes.Contains(out, rows(gguf.F32, tensor, shape[0], 0)) {
				t.Errorf("%s: %s is missing", name, tensor)
			}
		}
	}
}

func TestLlama3ScalingSlowsOnlyTheLongWavelengths(t *testing.T) {
	const scaling = `{"rope_type":"llama3","factor":8,"low_freq_factor":1,"high_freq_factor":4,"original_max_position_embeddings":64}`
	for _, key := range []string{"rope_scaling", "rope_parameters"} {
		c, err := parseConfig(input(`"rope_scaling":null`, `"`+key+`":`+scaling).Config)
		if err != nil {
			t.Fatal(err)
		}
		got, want := c.tensors()[1], []float32{1, 1.294, 7.6674, 8, 8, 8, 8, 8}
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-3 }
		if got.Name != "rope_freqs.weight" || !slices.EqualFunc(got.computed, want, near) {
			t.Errorf("%s: %s is %v", key, got.Name, got.computed)
		}
	}
}

func TestTokenizerFamiliesAreNamedByTheirSteps(t *testing.T) {
	split := func(number string) string {
		return fmt.Sprintf(`{"type":"Split","behavior":"Isolated","pattern":{"Regex":%q}}`, beforeDigits+number+afterDigits)
	}
	for want, in := range map[string]Input{
		"smollm":    input(),
		"gpt-2":     input(digits+",", ""),
		"qwen2":     input(digits, split(`\p{N}`), `regex":true`, `regex":false`, `"normalizer":null`, `"normalizer":{"type":"NFC"}`),
		"llama-bpe": input(digits, split(`\p{N}{1,3}`), `regex":true`, `regex":false`, `"BPE"`, `"BPE","ignore_merges":true`),
	} {
		if _, meta := converted(t, in, weightstest.Llama().Encode("BF16")); meta.Strings["tokenizer.ggml.pre"] != want {
			t.Errorf("got %s, want %s", meta.Strings["tokenizer.ggml.pre"], want)
		}
	}
}

func TestVocabularyIsPaddedAndKeepsEveryEndToken(t *testing.T) {
	shapes := weightstest.Llama()
	shapes["model.embed_tokens.weight"] = []int{8, 32}
	_, meta := converted(t, input(`"vocab_size":5`, `"vocab_size":8`, `"eos_token_id":1`, `"eos_token_id":[4,1]`,
		`"post_processor":null`, `"post_processor":{"type":"TemplateProcessing","single":[{"SpecialToken":{"id":"<s>"}},{"Sequence":{}}]}`,
	), shapes.Encode("BF16"))
	for key, want := range map[string]uint64{"tokens": 8, "eos_token_id": 1, "eot_token_id": 4, "add_bos_token": 1} {
		if got := meta.Integers["tokenizer.ggml."+key]; got != want {
			t.Errorf("%s is %d, want %d", key, got, want)
		}
	}
}

func TestWhatWouldAnswerWronglyIsRefused(t *testing.T) {
	const spare = `"rope_scaling":null`
	for _, c := range [][3]string{
		{"llama", "gemma", `"gemma", and only llama, qwen2 and qwen3`},
		{"ForCausalLM", "ForSequenceClassification", "only LlamaForCausalLM"},
		{spare, `"rope_scaling":{"type":"yarn"}`, `"yarn" RoPE scaling`},
		{spare, `"rope_scaling":{"rope_type":"llama3"}`, "incomplete"},
		{spare, `"quantization_config":{}`, "already quantized"},
		{spare, `"mlp_bias":true`, "mlp_bias"},
		{`"num_attention_heads":2`, `"num_attention_heads":0`, "do not fit"},
		{`"hidden_size":32`, `"hidden_size":4000000000`, "do not fit"},
		{`"individual_digits":true`, `"individual_digits":false`, "tokenizer is not"},
		{`"BPE"`, `"BPE","byte_fallback":true`, "tokenizer is not"},
		{`"normalizer":null`, `"normalizer":{"type":"Lowercase"}`, "tokenizer is not"},
		{`"vocab_size":5`, `"vocab_size":4`, "more tokens"},
		{`"intermediate_size":64`, `"intermediate_size":96`, "has shape [64 32], not [96 32]"},
		{`embeddings":true`, `embeddings":false`, "lm_head.weight is missing"},
	} {
		if _, err := run(t, input(c[0], c[1]), weightstest.Llama().Encode("BF16")); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}

func TestDamagedCheckpointsAreRefused(t *testing.T) {
	whole := weightstest.Llama().Encode("BF16")
	for want, shards := range map[string][]string{
		"not a complete": {whole[:len(whole)-1]},
		"holds NaN":      {whole[:len(whole)-2] + "\xff\x7f"},
		"another file":   {whole, whole},
		"is unexpected":  {whole, weightstest.Shapes{"extra": {1}}.Encode("F32")},
		"BF16, F16 or":   {weightstest.Llama().Encode("I32")},
	} {
		if _, err := run(t, input(), shards...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
