package autoscale

import (
	"strings"
	"testing"
	"time"
)

var (
	settings = Settings{Max: 16, Lead: 10 * time.Second, Window: time.Minute}
	start    = time.Unix(0, 0)
)

func TestFirstDecision(t *testing.T) {
	for name, c := range map[string]struct {
		in   Inputs
		step int
		want int
	}{
		"rate and backlog add up":                {in: Inputs{Rate: 80, Backlog: 400, Throughput: 20, Ready: 1}, want: 7},
		"starting replicas are supply":           {in: Inputs{Rate: 80, Throughput: 20, Ready: 1, Starting: 4}, want: 5},
		"the step is capped on request":          {in: Inputs{Rate: 80, Throughput: 20, Ready: 1}, step: 1, want: 2},
		"the maximum holds":                      {in: Inputs{Rate: 1e300, Throughput: 20, Ready: 1}, want: 16},
		"any work wakes a pool":                  {in: Inputs{Rate: 0.001}, want: 1},
		"pressure asks for one more":             {in: Inputs{Throughput: 20, Ready: 3, Pressure: true}, want: 4},
		"but only once":                          {in: Inputs{Throughput: 20, Ready: 3, Starting: 1, Pressure: true}, want: 4},
		"and is not added to demand":             {in: Inputs{Rate: 80, Throughput: 20, Ready: 3, Pressure: true}, want: 5},
		"unmeasured, the queue rule is damped":   {in: Inputs{Waiting: 40, Ready: 3}, want: 5},
		"what is known can raise a blind pool":   {in: Inputs{Waiting: 40, Ready: 7, Missing: "a gauge"}, want: 8},
		"a new controller gives no replica up":   {in: Inputs{Throughput: 20, Ready: 9}, want: 9},
		"unless there are more than the maximum": {in: Inputs{Throughput: 20, Ready: 20}, want: 16},
	} {
		s := settings
		s.Step = c.step
		if d, _ := Decide(s, Memory{}, c.in, start); d.Replicas != c.want {
			t.Errorf("%s: got %+v, want %d", name, d, c.want)
		}
	}
}

func TestFallWaitsForAWholeWindowOfKnownLowDemand(t *testing.T) {
	var memory Memory
	ready := 8
	for _, step := range []struct {
		second, want int
		rate         float64
		missing      string
	}{
		{0, 8, 0, ""}, {30, 8, 48, ""}, {59, 8, 0, ""}, {60, 3, 0, ""}, {89, 3, 0, "a gauge"}, {148, 3, 0, ""}, {149, 0, 0, ""},
	} {
		var d Decision
		d, memory = Decide(settings, memory, Inputs{Rate: step.rate, Throughput: 20, Ready: ready, Missing: step.missing}, start.Add(time.Duration(step.second)*time.Second))
		if ready = d.Replicas; ready != step.want || !strings.Contains(d.Reason, step.missing) {
			t.Fatalf("at %d s: got %+v, want %d", step.second, d, step.want)
		}
	}
}
