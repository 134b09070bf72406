package autoscale

import (
	"math"
	"testing"
	"time"
)

func TestRequestBetweenTwoReadingsIsSeenOnce(t *testing.T) {
	var tally Tally
	began := time.Unix(1000, 0)
	read := func(second int) map[string]Offer {
		offer, used := tally.Offer(0, 0, Need{}, began.Add(time.Duration(second)*time.Second))
		if !used {
			return nil
		}
		return map[string]Offer{"gateway": offer}
	}
	tally.Arrive(100, 16, 1, began)
	first, second := read(2), read(4)
	if d := Between(nil, first, 2*time.Second); d.Requests != 1 || d.Rate.Tokens != 50 || Between(first, second, 2*time.Second).Active() {
		t.Errorf("got %+v", d)
	}
	if read(62) != nil {
		t.Error("an idle queue is still reported")
	}
	tally.Arrive(100, 16, 1, began.Add(63*time.Second))
	if d := Between(second, read(64), 2*time.Second); d.Requests != 1 {
		t.Errorf("totals that began anew gave %+v", d)
	}
}

func TestWorkIsTheLargerOfTokensAndPlaces(t *testing.T) {
	// A replica runs 10 at once, at 1,000 tokens a second.
	for name, c := range map[string]struct {
		prompt, cached, output int64
		held                   time.Duration
		want                   float64
	}{
		"long prompts":   {2000, 0, 10, time.Second, 2010},
		"cached prompts": {2000, 1800, 10, time.Second, 210},
		"long answers":   {10, 0, 200, 20 * time.Second, 2000},
	} {
		var tally Tally
		now := time.Unix(1000, 0)
		tally.End(c.prompt, c.prompt-c.cached, c.output, 1, c.held)
		tally.Arrive(c.prompt, 4096, 1, now)
		offer, _ := tally.Offer(3, 5, Need{}, now.Add(time.Second))
		in := Between(nil, map[string]Offer{"gateway": offer}, time.Second).Inputs(10, 1000, 1)
		if math.Abs(in.Rate-c.want) > 1e-6 || math.Abs(in.Backlog-4*c.want) > 1e-6 || in.Waiting != 4 || in.Occupied != 0.5 {
			t.Errorf("%s: got %+v, want a rate of %v", name, in, c.want)
		}
	}
}

func TestLaterPoolTakesOnlyWhatEarlierOnesHaveNoRoomFor(t *testing.T) {
	d := Demand{Requests: 10, Rate: Work{Tokens: 1000, Seconds: 40}, Running: 40}
	for _, c := range []struct {
		ahead, own int
		last       bool
		tokens     float64
	}{{0, 10, true, 1000}, {0, 10, false, 200}, {10, 10, true, 800}, {50, 10, true, 0}} {
		if part := d.Part(c.ahead, c.own, c.last); part.Rate.Tokens != c.tokens || part.Active() != (c.tokens > 0) {
			t.Errorf("%+v: got %+v", c, part)
		}
	}
	first := Demand{Requests: 1}
	if !first.Part(0, 10, false).Active() || first.Part(10, 10, true).Active() {
		t.Error("a first request is to wake only the first pool")
	}
}
