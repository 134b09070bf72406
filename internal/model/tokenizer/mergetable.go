package tokenizer

import (
	"math"
	"math/bits"
)

// merge is what a pair of tokens becomes. The lowest rank merges first, and the leftmost of equals.
type merge struct {
	rank uint32
	id   int32
}

const noRank = math.MaxUint32

// mergeTable is an open-addressed hash table, at most half full. Its lookups are most of the cost
// of a word that isn't one token, and each touches one cache line.
type mergeTable struct {
	slots []mergeSlot
	shift uint
}

type mergeSlot struct {
	pair  uint64
	merge merge
}

func newMergeTable(merges int) mergeTable {
	width := bits.Len(uint(2*merges + 1))
	t := mergeTable{slots: make([]mergeSlot, 1<<width), shift: uint(64 - width)}
	for i := range t.slots {
		t.slots[i].merge.rank = noRank
	}
	return t
}

// slot returns the pair's slot, or the empty one where it belongs.
func (t *mergeTable) slot(pair uint64) *mergeSlot {
	const goldenRatio = 0x9E3779B97F4A7C15
	for i := pair * goldenRatio >> t.shift; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.pair == pair || s.merge.rank == noRank {
			return s
		}
	}
}

func (t *mergeTable) set(left, right int32, m merge) {
	pair := uint64(left)<<32 | uint64(right)
	*t.slot(pair) = mergeSlot{pair: pair, merge: m}
}

// get returns a merge of noRank for a pair that doesn't merge.
func (t *mergeTable) get(left, right int32) merge {
	return t.slot(uint64(left)<<32 | uint64(right)).merge
}
