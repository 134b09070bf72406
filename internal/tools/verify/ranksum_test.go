package verify

import (
	"math"
	"testing"
)

func ramp(count int, from float64) (values []float64) {
	for i := range count {
		values = append(values, from+float64(i))
	}
	return values
}

// The values are those of SciPy 1.17: mannwhitneyu(xs, ys, alternative="less", method="exact").
func TestRankSumAgreesWithSciPy(t *testing.T) {
	for _, c := range []struct {
		xs, ys []float64
		want   float64
	}{
		{[]float64{19, 22, 16, 29, 24}, []float64{20, 11, 17, 12}, 0.9682539682539683},
		{[]float64{20, 11, 17, 12}, []float64{19, 22, 16, 29, 24}, 0.05555555555555555},
		{ramp(20, 0), ramp(20, 20), 7.254444551924842e-12},
		{ramp(20, 0), ramp(20, 5.5), 0.0047418035956025015},
		{ramp(100, 0), ramp(100, 20.5), 2.6034308859808866e-06},
		{ramp(12, 0), ramp(30, -3.5), 0.03387852477907358},
	} {
		if got := pSmaller(c.xs, c.ys); math.Abs(got/c.want-1) > 1e-9 {
			t.Errorf("%d against %d values: p = %g, want %g", len(c.xs), len(c.ys), got, c.want)
		}
	}
}

func TestTiesAreNoEvidence(t *testing.T) {
	if p := pSmaller(make([]float64, 20), make([]float64, 20)); p != 1 {
		t.Errorf("p = %g, want 1", p)
	}
}

func TestMedianIsTheMiddleOrTheMeanOfTwo(t *testing.T) {
	if odd, even := median([]float64{9, 1, 2}), median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %g and %g, want 2 and 3", odd, even)
	}
}
