package gateway

import (
	"testing"
	"time"

	"saltgate/internal/catalog"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/queue"
)

func lineOf(capacity int) *line {
	return &line{
		Queue: queue.New(queue.Limits{}, queue.Share{}), lobby: queue.New(queue.Limits{}, queue.Share{}),
		spare: spare{capacity: capacity, needs: map[string]*need{}},
	}
}

func (l *line) addBatch(id, tenant string) *need {
	l.spare.needs[id] = &need{tenant: tenant, width: 1, displacements: map[int]int{}}
	return l.spare.needs[id]
}

func (l *line) seat(batch *need, number int) (*Seat, *infer.Error) {
	s := &Seat{queues: new(Queues), home: l, target: new(catalog.Target), batch: batch, sequences: 1}
	s.displace = func(error) {}
	l.spare.seats = append(l.spare.seats, s)
	return s, s.Fit(number, &infer.Request{N: 1})
}

func (l *line) wantedByRequests(sequences int) {
	l.spare.update(l.spare.capacity, false, [][]queue.Demand{{{Sequences: sequences}}}, nil, time.Now())
}

func TestOneLineThatKeepsGivingWayGetsToKeepItsPlace(t *testing.T) {
	l := lineOf(4)
	batch := l.addBatch("b", "t")
	for round := range maxDisplacements + 1 {
		first, _ := l.seat(batch, 1)
		second, _ := l.seat(batch, 2)
		l.wantedByRequests(4)
		if keeps := round == maxDisplacements; first.displaced == keeps || !second.displaced {
			t.Fatalf("in round %d the lines gave way: %t and %t", round, first.displaced, second.displaced)
		}
		first.Release()
		second.Release()
	}
}

func TestLineThatHasGivenWayGoesLastTheNextTime(t *testing.T) {
	l := lineOf(4)
	batch := l.addBatch("b", "t")
	older, _ := l.seat(batch, 1)
	newer, _ := l.seat(batch, 2)
	l.wantedByRequests(3)
	if older.displaced || !newer.displaced {
		t.Fatal("the newer line was to go, and no other")
	}
	newer.Release()
	again, _ := l.seat(batch, 2)
	l.wantedByRequests(3)
	if !older.displaced || again.displaced {
		t.Error("the same line has gone twice")
	}
}

func TestFreeSeatGoesToTheTenantThatHasFewest(t *testing.T) {
	l := lineOf(16)
	first, second, other := l.addBatch("1", "many"), l.addBatch("2", "many"), l.addBatch("3", "few")
	_, _ = l.seat(first, 1)
	if !l.spare.isTurnOf(second, 0) {
		t.Error("a tenant yields to one that wants nothing")
	}
	first.refused, second.refused, other.refused = true, true, true
	if l.spare.isTurnOf(second, 0) || !l.spare.isTurnOf(other, 0) {
		t.Error("a second batch has earned its tenant a turn")
	}
	other.width = 8
	if !l.spare.isTurnOf(second, 6) {
		t.Error("a tenant yields to a line for which the pool is too busy")
	}
}
