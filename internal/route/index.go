package route

import "sort"

// generationMarks bounds each of an index's two generations.
const generationMarks = 1 << 14

// index remembers the prefixes that a replica was sent lately. When the newer generation is full the
// older is dropped, which comes close to LRU without a list.
type index struct{ newer, older map[uint64]struct{} }

// add puts all of a prompt's marks in one generation, so a mark never outlives those before it.
func (x *index) add(marks []mark) {
	if x.newer == nil || len(x.newer)+len(marks) > generationMarks {
		x.older, x.newer = x.newer, map[uint64]struct{}{}
	}
	for _, m := range marks {
		x.newer[m.hash] = struct{}{}
	}
}

// match returns the length in bytes of the longest prefix that it knows.
func (x *index) match(marks []mark) int {
	known := sort.Search(len(marks), func(i int) bool {
		_, inNewer := x.newer[marks[i].hash]
		_, inOlder := x.older[marks[i].hash]
		return !inNewer && !inOlder
	})
	if known == 0 {
		return 0
	}
	return marks[known-1].offset
}
