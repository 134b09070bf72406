package simulate

import (
	"slices"
	"strings"
	"testing"
	"time"

	"saltgate/internal/domain/autoscale"
)

func TestBurstGivesTheKnownFiguresAndOursNeedsFewerReplicas(t *testing.T) {
	burst := Scenarios[0].Trace(8, 0, 0)
	ours, damped, naive := Run(Laws[0], burst), Run(Laws[1], burst), Run(Laws[2], burst)
	if naive.ColdStarts != 84 || naive.DirectionChanges != 12 {
		t.Errorf("the naive law gives %+v", naive)
	}
	if damped.ColdStarts != 14 || damped.DirectionChanges != 2 || damped.Waiting != 4960 || damped.ReplicaTicks != 1700 {
		t.Errorf("the damped law gives %+v", damped)
	}
	if float64(ours.ReplicaTicks) > 0.6*float64(damped.ReplicaTicks) || ours.Waiting > damped.Waiting || ours.DirectionChanges > 2 {
		t.Errorf("ours gives %+v", ours)
	}
}

// The bounds are the table in docs/simulate.md: those above 1 are where ours loses.
func TestOursStaysWithinItsBoundsOfTheDampedLawAtEveryLead(t *testing.T) {
	type bound struct{ replicaTicks, waiting float64 }
	bounds := map[string]map[float64]bound{ // by noise
		"burst":  {0: {0.76, 0.95}, 0.3: {0.94, 0.89}},
		"daily":  {0: {1.03, 1}, 0.3: {1.14, 0.19}},
		"spikes": {0: {0.63, 2.87}, 0.3: {0.57, 2.25}},
		"ramp":   {0: {1.02, 0.49}, 0.3: {1.14, 0.24}},
	}
	for _, scenario := range Scenarios {
		for noise, usual := range bounds[scenario.Name] {
			for lead := 2; lead <= 30; lead++ {
				most := usual
				if scenario.Name == "daily" && noise == 0 && lead >= 26 && lead <= 29 {
					most.waiting = 2.63
				}
				var sums [2]bound
				for seed := range uint64(10) {
					if noise == 0 && seed > 0 {
						break
					}
					trace := scenario.Trace(lead, noise, seed+1)
					for law := range sums {
						result := Run(Laws[law], trace)
						sums[law].replicaTicks += float64(result.ReplicaTicks)
						sums[law].waiting += float64(result.Waiting)
					}
				}
				if ours, damped := sums[0], sums[1]; ours.replicaTicks > most.replicaTicks*damped.replicaTicks || ours.waiting > most.waiting*damped.waiting {
					t.Errorf("%s at lead %d with noise %v: ours gives %+v, and the damped law %+v", scenario.Name, lead, noise, ours, damped)
				}
			}
		}
	}
}

func TestReplayKeepsTheRecordedWorkAndLetsThePoolSleep(t *testing.T) {
	record := func(second int, in autoscale.Inputs) autoscale.Record {
		return autoscale.Record{At: time.Unix(int64(second), 0), Inputs: in}
	}
	records := []autoscale.Record{ // a request is 100 tokens
		record(7, autoscale.Inputs{}),
		record(3, autoscale.Inputs{Requests: 4, Rate: 200, Throughput: 500}),
		record(0, autoscale.Inputs{Throughput: 1}),
	}
	settings := autoscale.Settings{Max: 4, Lead: 6 * time.Second, Window: 10 * time.Second}
	trace, err := Replay(records, settings, 2*time.Second, time.Unix(40, 0))
	if err != nil || len(trace.Arrivals) != 20 || !slices.Equal(trace.Arrivals[:5], []float64{0, 2, 4, 2, 0}) || trace.Throughput != 10 || trace.Lead != 3 || trace.Window != 5 {
		t.Fatalf("got %+v, %v", trace, err)
	}
	if ours := Run(Laws[0], trace); ours.ColdStarts != 1 || ours.Replicas[4] != 1 || ours.Replicas[19] != 0 {
		t.Errorf("ours gives %+v", ours)
	}
	for wanted, records := range map[string][]autoscale.Record{"no decision": nil, "throughput": records[:1]} {
		if _, err := Replay(records, settings, time.Second, time.Unix(40, 0)); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("got %v, want %q", err, wanted)
		}
	}
}
