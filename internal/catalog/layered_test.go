package catalog

import (
	"reflect"
	"slices"
	"testing"
)

func TestAChangeSharesTheRestAndLeavesEarlierVersionsAlone(t *testing.T) {
	type row struct{ key, value int }
	change := func(l layered[int, int], from, until, value int) layered[int, int] {
		var rows []row
		for key := from; key < until; key++ {
			rows = append(rows, row{key, value})
		}
		return merged(l, rows, func(r *row) (int, *int) { return r.key, &r.value })
	}
	first := change(layered[int, int]{}, 0, 5000, 1)
	second := change(first, 4999, 5001, 2)
	third := change(second, 0, 2000, 3)
	if reflect.ValueOf(first.base).Pointer() != reflect.ValueOf(second.base).Pointer() || len(second.recent) != 2 {
		t.Error("a small change copied the whole")
	}
	if *first.get(4999) != 1 || first.get(5000) != nil || *second.get(4999) != 2 || *second.get(0) != 1 || *third.get(0) != 3 || *third.get(5000) != 2 || *third.get(3000) != 1 {
		t.Error("a version has the wrong values")
	}
	if count := len(slices.Collect(second.sample())); count != 5001 {
		t.Errorf("sampled %d values", count)
	}
}
