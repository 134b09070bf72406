package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/engine"
	"saltgate/internal/probe"
	"saltgate/internal/store"
)

const (
	defaultAgreementPercent = 80
	// comparedTokens is enough for the later ones to be made from the KV cache.
	comparedTokens, likeliest = 8, 5
)

func (t *trial) unquantized() string {
	var config struct {
		Quantization map[string]any `json:"quantization_config"`
	}
	_ = json.Unmarshal(t.launch.Model.Revision.Config, &config) // a GGUF file has none
	spec := t.launch.Spec
	if spec.Gate.Reference != "" || engine.Quantizes(spec.Engine) || len(config.Quantization) > 0 {
		return ""
	}
	if spec.Engine.Kind != v1alpha1.EngineLlamaCpp {
		return "neither the weights nor the KV cache are quantized"
	}
	manifest, _ := t.manifest() // the digests check reports one that can't be read
	for _, file := range manifest.Files {
		if name := strings.ToLower(file.Name); strings.HasSuffix(name, ".gguf") && !hasAny(name, "f16", "fp16", "f32") {
			return ""
		}
	}
	return "the source is not quantized; to compare llama.cpp's own copy of it with another engine, set spec.gate.reference"
}

// reference finds a replica of the champion, of this model or of the one that the pool names.
func (t *trial) reference(ctx context.Context) (line probe.Line, description string, err error) {
	name := cmp.Or(t.launch.Spec.Gate.Reference, t.launch.Model.Name)
	state, err := t.Store.Rollout(ctx, name)
	if errors.Is(err, store.ErrNotFound) || err == nil && state.Spec.Task != t.launch.Model.Spec.Task {
		return line, "", fmt.Errorf("there is no model %s with the same task to compare with; apply it, or change spec.gate.reference", name)
	}
	if err != nil {
		return line, "", err
	}
	champion := state.Revision.Number
	for _, p := range state.Pools {
		for _, replica := range p.Replicas {
			isOther := name != t.launch.Model.Name || champion != t.launch.Model.Revision.Number && p.Name != t.launch.Pool
			if isOther && p.Revision == champion && replica.Serves() && !replica.Outdated {
				return t.Prober.Line(name, replica.ID), fmt.Sprintf("revision %d of %s", champion, name), nil
			}
		}
	}
	return line, "", fmt.Errorf("no engine of a reference revision of %s is up to compare with; "+
		"run the unquantized model under another name and give that in spec.gate.reference, or waive quality", name)
}

func (t *trial) quality(ctx context.Context) error {
	reference, description, err := t.reference(ctx)
	if err != nil {
		return err
	}
	var percent float64
	for _, prompt := range prompts {
		theirs, err := t.answer(ctx, reference, prompt)
		if err != nil {
			return fmt.Errorf("%s, the reference, failed: %w", description, err)
		}
		ours, err := t.answer(ctx, t.line, prompt)
		if err != nil {
			return fmt.Errorf("a request failed: %w", err)
		}
		percent += 100 * agreement(ours, theirs) / float64(len(prompts))
	}
	floor := cmp.Or(t.launch.Spec.Gate.MinAgreementPercent, defaultAgreementPercent)
	if !(round(percent) >= float64(floor)) { // true for NaN too
		return fmt.Errorf("it agrees %.1f%% with %s, and the floor is %d%%; quantize less, or lower spec.gate.minAgreementPercent", percent, description, floor)
	}
	t.found("it agrees %.1f%% with %s on %d prompts, and the floor is %d%%", percent, description, len(prompts), floor)
	return nil
}

func (t *trial) answer(ctx context.Context, line probe.Line, prompt string) (probe.Reply, error) {
	switch t.launch.Model.Spec.Task {
	case v1alpha1.TaskEmbed:
		return line.Embed(ctx, prompt)
	case v1alpha1.TaskRerank:
		reply, err := line.Rerank(ctx, prompt, prompts...)
		reply.Vector = centred(reply.Vector)
		return reply, err
	}
	return line.Complete(ctx, probe.Body{"prompt": prompt, "max_tokens": comparedTokens, "logprobs": likeliest})
}

// agreement is 1 for equal replies. Of texts it is the probability that both give the same tokens,
// up to and including the place where they part: after that they answer different questions.
func agreement(a, b probe.Reply) float64 {
	if a.Vector != nil {
		return cosine(a.Vector, b.Vector)
	}
	var sum, places float64
	for i := range min(len(a.Tokens), len(b.Tokens)) {
		if sum, places = sum+overlap(a.Tokens[i].Likeliest, b.Tokens[i].Likeliest), places+1; a.Tokens[i].Text != b.Tokens[i].Text {
			break
		}
	}
	if places == 0 && a.Content == b.Content { // both ended at once, or neither engine scores its tokens
		return 1
	}
	return sum / max(places, 1)
}

func overlap(a, b map[string]float64) float64 {
	var shared, massA, massB float64
	for token, logprob := range a {
		massA += math.Exp(logprob)
		if other, both := b[token]; both {
			shared += math.Exp(min(logprob, other))
		}
	}
	for _, logprob := range b {
		massB += math.Exp(logprob)
	}
	return shared / max(massA, massB, math.SmallestNonzeroFloat64)
}

func cosine(a, b []float64) float64 {
	if len(a) != len(b) {
		return 0
	}
	if slices.Equal(a, b) {
		return 1
	}
	var product, normA, normB float64
	for i := range a {
		product, normA, normB = product+a[i]*b[i], normA+a[i]*a[i], normB+b[i]*b[i]
	}
	return product / max(math.Sqrt(normA*normB), math.SmallestNonzeroFloat64)
}

// centred makes the cosine of two lists of scores their correlation.
func centred(scores []float64) (shifted []float64) {
	var mean float64
	for _, score := range scores {
		mean += score / float64(len(scores))
	}
	for _, score := range scores {
		shifted = append(shifted, score-mean)
	}
	return shifted
}
