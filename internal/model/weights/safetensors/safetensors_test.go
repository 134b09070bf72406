package safetensors

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestHalvesWidenExactly(t *testing.T) {
	for half, want := range map[uint16]float32{
		0x0001: 0x1p-24, 0x83ff: -0x3ffp-24, 0x0400: 0x1p-14, 0x3c00: 1, 0xfbff: -65504, 0x7c00: float32(math.Inf(1)),
	} {
		if got := fromHalf(half); got != want {
			t.Errorf("%#x is %v, want %v", half, got, want)
		}
	}
}

func TestAHeaderCannotPointOutsideItsFile(t *testing.T) {
	file := func(entry string) string {
		header := `{"t":{"dtype":"F32",` + entry + `}}`
		return string(order.AppendUint64(nil, uint64(len(header)))) + header + "12345678"
	}
	for _, text := range []string{
		"", "version https://git-lfs.github.com/spec/v1",
		file(`"shape":[2],"data_offsets":[4,12]`),
		file(`"shape":[2],"data_offsets":[-4,4]`),
		file(`"shape":[1],"data_offsets":[0,8]`),
		file(`"shape":[-1,-2],"data_offsets":[0,8]`),
		file(`"shape":[4611686018427387904],"data_offsets":[0,0]`),
	} {
		if _, err := Read(strings.NewReader(text), int64(len(text))); !errors.Is(err, errMalformed) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
