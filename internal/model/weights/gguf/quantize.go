package gguf

import "math"

const (
	// BlockValues is how many values share a scale in Q8_0. A row must hold whole blocks.
	BlockValues = 32
	blockBytes  = 2 + BlockValues
	halfInf     = 0x7c00
)

// AppendRow appends values in the storage of t. It reports false for a value that t cannot hold:
// NaN, an infinity, or one whose scale overflows.
func (t Type) AppendRow(out []byte, values []float32) ([]byte, bool) {
	if t != Q8 {
		for _, v := range values {
			if magnitude(v) >= math.Float32bits(float32(math.Inf(1))) {
				return out, false
			}
			out = order.AppendUint32(out, math.Float32bits(v))
		}
		return out, true
	}
	for ; len(values) > 0; values = values[BlockValues:] {
		block := values[:BlockValues]
		var largest uint32
		for _, v := range block {
			largest = max(largest, magnitude(v))
		}
		scale := math.Float32frombits(largest) / 127
		half := toHalf(scale)
		if half == halfInf {
			return out, false
		}
		inverse := 1 / scale
		if inverse > math.MaxFloat32 {
			inverse = 0
		}
		out = order.AppendUint16(out, half)
		for _, v := range block {
			// Rounding the product to float32 first, and halves away from zero, matches ggml bit for bit.
			scaled := float64(float32(v * inverse))
			out = append(out, byte(int8(scaled+math.Copysign(0.5, scaled))))
		}
	}
	return out, true
}

// magnitude orders floats by absolute value, with NaN above infinity.
func magnitude(v float32) uint32 { return math.Float32bits(v) &^ (1 << 31) }

// toHalf rounds a value that is not negative to the nearest float16, ties to even. What is too
// large, and NaN, become infinity.
func toHalf(v float32) uint16 {
	if v < 0x1p-14 { // subnormal halves count in steps of 2^-24
		return uint16(math.RoundToEven(float64(v) * 0x1p24))
	}
	const dropped, rebias = 23 - 10, (127 - 15) << 10
	bits := magnitude(v)
	bits += 1<<(dropped-1) - 1 + bits>>dropped&1
	return uint16(min(bits>>dropped-rebias, halfInf))
}
