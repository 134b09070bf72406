package convert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// rope is the rotary position encoding of a model.
type rope struct {
	Type            string  `json:"rope_type"`
	OlderType       string  `json:"type"`
	Theta           float64 `json:"rope_theta"`
	Factor          float64 `json:"factor"`
	Low             float64 `json:"low_freq_factor"`
	High            float64 `json:"high_freq_factor"`
	OriginalContext float64 `json:"original_max_position_embeddings"`
	RotaryShare     float64 `json:"partial_rotary_factor"`
}

func (r rope) kind() string { return cmp.Or(r.Type, r.OlderType, "default") }

func (r rope) check(modelType string) error {
	switch {
	case r.kind() == "default" && r.Theta > 0:
		return nil
	case r.kind() != "default" && (r.kind() != "llama3" || modelType != "llama"):
		return fmt.Errorf("it uses %q RoPE scaling, and only that of Llama 3 can be converted", r.kind())
	case r.Theta <= 0 || r.Factor <= 0 || r.OriginalContext <= 0 || r.High <= r.Low:
		return errors.New("the RoPE settings in its config.json are incomplete")
	}
	return nil
}

// divisors are what llama.cpp divides each rotary frequency by. Llama 3 keeps those that turn at
// least High times in the original context, slows by Factor those that turn at most Low times, and
// blends the ones between.
func (r rope) divisors(headWidth int) []float32 {
	out := make([]float32, headWidth/2)
	for i := range out {
		turns := r.OriginalContext * math.Pow(r.Theta, -2*float64(i)/float64(headWidth)) / (2 * math.Pi)
		kept := min(max((turns-r.Low)/(r.High-r.Low), 0), 1)
		out[i] = float32(1 / (kept + (1-kept)/r.Factor))
	}
	return out
}
