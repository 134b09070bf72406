package verify

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// service makes up samples. Each kind has a typical time, and log-normal noise.
type service struct {
	trials int
	millis Kinds[float64]
	noise  float64
	cached *Kinds[int64]
	adjust func(*Samples)
}

func (v service) samples(seed uint64) Samples {
	random := rand.New(rand.NewPCG(seed, 0))
	draw := func(ms float64) (samples []Sample) {
		for range v.trials {
			samples = append(samples, Sample{Millis: ms * math.Exp(v.noise*random.NormFloat64())})
		}
		return samples
	}
	s := Samples{Opening: 40, Kinds: mapKinds(v.millis, draw)}
	for i := 0; v.cached != nil && i < v.trials; i++ {
		s.First[i].Cached, s.Repeat[i].Cached = &v.cached.First, &v.cached.Repeat
		s.Shared[i].Cached, s.Unrelated[i].Cached = &v.cached.Shared, &v.cached.Unrelated
	}
	for _, series := range []*Series{&s.Delayed, &s.ResponseFormat, &s.StrictTools} {
		series.Requests = mapRequests(Requests[float64]{200, 200, 200}, draw)
	}
	if v.adjust != nil {
		v.adjust(&s)
	}
	return s
}

var (
	flat    = Kinds[float64]{200, 200, 200, 200}
	ownOnly = Kinds[float64]{200, 50, 200, 200}
	both    = Kinds[float64]{200, 50, 50, 200}

	noHits   = &Kinds[int64]{}
	ownHits  = &Kinds[int64]{32, 992, 32, 32}
	bothHits = &Kinds[int64]{32, 992, 992, 32}
)

func TestVerdictFollowsTheEvidence(t *testing.T) {
	oneHit := func(s *Samples) { s.Shared[3].Cached = new(int64(992)) }
	someFast := func(s *Samples) { s.Shared[1].Millis, s.Shared[5].Millis, s.Shared[9].Millis = 50, 51, 52 }
	evictions := func(s *Samples) {
		for i := range 11 {
			s.Repeat[i].Cached = new(int64(0))
		}
	}
	scattered := func(s *Samples) {
		for i := 0; i < len(s.Shared); i += 2 {
			s.Shared[i].Millis = 90
		}
	}
	for _, c := range []struct {
		name            string
		service         service
		summary, reason string
	}{
		{"a shared cache", service{20, both, 0.1, bothHits, nil}, "leak, by counts and timing", "20 of 20"},
		{"hits that save no time", service{20, flat, 0.1, bothHits, nil}, "leak, by counts", "20 of 20"},
		{"a single hit", service{20, ownOnly, 0.1, ownHits, oneHit}, "leak, by counts", "1 of 20"},
		{"a shared cache without counts", service{20, both, 0.1, nil, nil}, "leak, by timing", "sooner"},
		{"counts that hide B's hits", service{20, both, 0.1, ownHits, nil}, "leak, by timing", "sooner"},
		{"a part of the prompt shared", service{20, Kinds[float64]{200, 50, 160, 200}, 0.05, nil, nil}, "leak, by timing", "sooner"},

		{"a cache for each key", service{20, ownOnly, 0.1, ownHits, nil}, "isolated, by counts and timing", "never"},
		{"counts in heavy noise", service{10, flat, 1, ownHits, nil}, "isolated, by counts", "10 of 10"},
		{"a cache for each key without counts", service{20, ownOnly, 0.1, nil, nil}, "isolated, by timing", "ruled out"},
		{"counts that are always zero", service{20, ownOnly, 0.1, noHits, nil}, "isolated, by timing", "ruled out"},
		{"a faster key B", service{20, Kinds[float64]{300, 50, 200, 200}, 0.1, nil, nil}, "isolated, by timing", "ruled out"},

		{"caching off", service{20, flat, 0.01, noHits, nil}, "inconclusive", "no reuse was seen"},
		{"hits on the template alone", service{20, flat, 0.01, &Kinds[int64]{32, 32, 32, 32}, nil}, "inconclusive", "no reuse was seen"},
		{"a faster key A and no cache", service{20, Kinds[float64]{50, 50, 200, 200}, 0.01, nil, nil}, "inconclusive", "no reuse was seen"},
		{"a slow first request and no cache", service{20, Kinds[float64]{400, 200, 200, 200}, 0.01, nil, nil}, "inconclusive", "no reuse was seen"},
		{"a gain lost in noise", service{10, ownOnly, 1.5, nil, nil}, "inconclusive", "stands out from the noise"},
		{"B's times scattered", service{10, ownOnly, 0.05, nil, scattered}, "inconclusive", "too noisy"},
		{"a steady but tiny gain", service{20, Kinds[float64]{200, 50, 198, 200}, 0.001, nil, nil}, "inconclusive", "too little"},
		{"a few of B's times like hits", service{20, ownOnly, 0.1, nil, someFast}, "inconclusive", "3 of 20"},
		{"too few trials", service{9, ownOnly, 0.1, ownHits, nil}, "inconclusive", "--trials 10"},
		{"too few hits for A", service{20, flat, 0.1, ownHits, evictions}, "inconclusive", "9 of 20"},
		{"counts for unsent prompts", service{20, ownOnly, 0.1, &Kinds[int64]{992, 992, 992, 992}, nil}, "inconclusive", "nobody had sent"},
	} {
		if f := Judge(c.service.samples(1)); f.Summary() != c.summary || !strings.Contains(f.Reason, c.reason) {
			t.Errorf("%s: got %s (%s), want %s (%s)", c.name, f.Summary(), f.Reason, c.summary, c.reason)
		}
	}
}

func TestDelayedAndSchemaTrialsOverruleIsolation(t *testing.T) {
	hit := new(int64(992))
	quicken := func(samples []Sample) {
		for i := range samples {
			samples[i].Millis /= 5
		}
	}
	// B is slower in 86 of the 400 pairs, which has a chance between leakAlpha and alpha.
	borderline := func(s *Samples) {
		for i := range s.Delayed.Shared {
			s.Delayed.Shared[i].Millis, s.Delayed.Unrelated[i].Millis = 150, float64(200+i)
		}
		for i, ms := range []float64{300, 300, 300, 300, 205.5} {
			s.Delayed.Shared[i].Millis = ms
		}
	}
	for _, c := range []struct {
		cached          *Kinds[int64]
		adjust          func(*Samples)
		summary, reason string
	}{
		{ownHits, func(s *Samples) { s.Delayed.Shared[3].Cached = hit }, "leak, by counts", "earlier prompt in 1 of"},
		{ownHits, func(s *Samples) { quicken(s.Delayed.Shared) }, "leak, by timing", "earlier prompt"},
		{ownHits, func(s *Samples) { quicken(s.ResponseFormat.Shared) }, "leak, by timing", "response_format"},
		{ownHits, func(s *Samples) { quicken(s.StrictTools.Shared) }, "leak, by timing", "strict tool"},
		{ownHits, borderline, "inconclusive", "may still be chance"},
		{nil, func(s *Samples) { quicken(s.Delayed.Shared[:3]) }, "inconclusive", "earlier prompt in 3 of 20"},
		{
			ownHits, func(s *Samples) { s.Delayed.Shared[3].Cached, s.Delayed.Unrelated[5].Cached = hit, hit },
			"inconclusive", "nobody had sent",
		},
	} {
		f := Judge(service{20, ownOnly, 0.1, c.cached, c.adjust}.samples(1))
		if f.Summary() != c.summary || !strings.Contains(f.Reason, c.reason) {
			t.Errorf("got %s (%s), want %s (%s)", f.Summary(), f.Reason, c.summary, c.reason)
		}
	}
}

func verdicts(v service, runs int) map[Verdict]int {
	seen := map[Verdict]int{}
	for seed := range runs {
		seen[Judge(v.samples(uint64(seed))).Verdict]++
	}
	return seen
}

// At a rate of alpha, 5,000 runs give 5 alarms, and more than 12 for one choice of seeds in 500.
func TestFalseAlarmsStayNearAlpha(t *testing.T) {
	if seen := verdicts(service{trials: 10, millis: ownOnly, noise: 0.5}, 5000); seen[Leak] > 12 {
		t.Errorf("verdicts: %v", seen)
	}
}

func TestLeakIsNotCalledIsolatedAtAnyNoise(t *testing.T) {
	for _, noise := range []float64{0.1, 0.5, 1, 2} {
		if seen := verdicts(service{trials: 12, millis: both, noise: noise}, 250); seen[Isolated] > 0 {
			t.Errorf("noise %g: %v", noise, seen)
		}
	}
}

func TestDefaultTrialsDecideByTimingInModerateNoise(t *testing.T) {
	for want, millis := range map[Verdict]Kinds[float64]{Leak: both, Isolated: ownOnly} {
		if seen := verdicts(service{trials: DefaultTrials, millis: millis, noise: 0.2}, 200); seen[want] < 190 {
			t.Errorf("want %s nearly always, got %v", want, seen)
		}
	}
}
