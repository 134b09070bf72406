package sizing

import "testing"

func TestSplitPaysOnlyIfThePhasesAreFasterApart(t *testing.T) {
	// 180,000 prompt and 20,000 output tokens a second need 38 whole replicas.
	for rates, want := range map[Rates]Split{
		{Whole: 10_000, Prefill: 30_000, Decode: 2500}: {Prefill: 12, Decode: 16, Ratio: 0.75, Pays: true},
		{Whole: 10_000, Prefill: 18_000, Decode: 2000}: {Prefill: 19, Decode: 20, Ratio: 1},
	} {
		if got := SplitOf(200_000, 0.9, rates); got != want {
			t.Errorf("%+v gave %+v", rates, got)
		}
	}
}
