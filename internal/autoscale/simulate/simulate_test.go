package simulate

import "testing"

func TestBurstGivesTheKnownFiguresAndOursNeedsFewerReplicas(t *testing.T) {
	arrivals := Scenarios[0].Arrivals(0, 0)
	ours, damped, naive := Run(Laws[0], arrivals, 8), Run(Laws[1], arrivals, 8), Run(Laws[2], arrivals, 8)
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
