package gguf

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"testing"
)

var sample, _ = Header([]Key{{"tokens", []string{"a", "bc"}}, {"types", []int32{1}}, {"f", float32(1)},
	{"yes", true}, {"n", uint32(7)}, {"name", "tiny"}}, nil)

func TestWrittenKeysReadBack(t *testing.T) {
	got, err := ReadMetadata(bytes.NewReader(sample))
	want := Metadata{map[string]string{"name": "tiny"}, map[string]uint64{"tokens": 2, "types": 1, "yes": 1, "n": 7}}
	if err != nil || !reflect.DeepEqual(got, want) || len(sample)%alignment != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAHeaderCutAnywhereIsRefused(t *testing.T) {
	for n := range len(bytes.TrimRight(sample, "\x00")) {
		if _, err := ReadMetadata(bytes.NewReader(sample[:n])); !errors.Is(err, ErrMalformed) {
			t.Errorf("%d bytes: got %v", n, err)
		}
	}
}

func FuzzAnyHeaderIsReadOrRefused(f *testing.F) {
	f.Add(sample)
	f.Add(append(sample[:24:24], bytes.Repeat([]byte{0xff}, 16)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := ReadMetadata(bytes.NewReader(data)); err != nil && !errors.Is(err, ErrMalformed) {
			t.Error(err)
		}
	})
}

func TestScalesRoundToTheNearestEvenHalf(t *testing.T) {
	for v, want := range map[float32]uint16{
		0: 0, 0x1p-25: 0, 0x3p-25: 2, 0x7ffp-25: 0x0400, 1: 0x3c00, 1 + 0x1p-11: 0x3c00, 1 + 0x3p-11: 0x3c02,
		65519: 0x7bff, 65520: halfInf, 1e30: halfInf,
	} {
		if got := toHalf(v); got != want {
			t.Errorf("%v is %#x, want %#x", v, got, want)
		}
	}
}

func TestQ8RoundsHalvesAwayFromZero(t *testing.T) {
	values, want := make([]float32, 2*BlockValues), make([]byte, 2*blockBytes)
	copy(values, []float32{-127, 0.5, -2.5, 0.49999997})
	copy(want, []byte{0x00, 0x3c, 0x81, 1, 0xfd, 0})
	if got, ok := Q8.AppendRow(nil, values); !ok || !bytes.Equal(got, want) {
		t.Errorf("got %x", got)
	}
	values[40] = float32(math.NaN())
	if _, ok := Q8.AppendRow(nil, values); ok {
		t.Error("NaN was stored")
	}
}
