package verify

import (
	"math/big"
	"slices"
)

// pSmaller is the exact one-sided Mann–Whitney test: the chance that xs would lie this far below ys
// if both came from one distribution. A tie counts against xs, so a coarse clock can only raise it.
func pSmaller(xs, ys []float64) float64 {
	u := 0
	for _, x := range xs {
		for _, y := range ys {
			if x >= y {
				u++
			}
		}
	}
	// The orderings with each U are the coefficients of the product of (1 - q^(len(ys)+i)) / (1 - q^i).
	// They are integers here, because in floats the subtractions would cancel the tail away.
	orderings := make([]big.Int, u+1)
	orderings[0].SetInt64(1)
	for i := 1; i <= len(xs); i++ {
		for k := u; k >= len(ys)+i; k-- {
			orderings[k].Sub(&orderings[k], &orderings[k-len(ys)-i])
		}
		for k := i; k <= u; k++ {
			orderings[k].Add(&orderings[k], &orderings[k-i])
		}
	}
	var tail, all big.Int
	for k := range orderings {
		tail.Add(&tail, &orderings[k])
	}
	p, _ := new(big.Rat).SetFrac(&tail, all.Binomial(int64(len(xs)+len(ys)), int64(len(xs)))).Float64()
	return p
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
