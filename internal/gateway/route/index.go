package route

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"
)

const (
	// indexMarks bounds an index, and generationMarks each of a tenant's two generations in it.
	indexMarks, generationMarks = 1 << 15, 1 << 14
	// A full index is cut back to trimmedMarks, so that its tenants are not sorted for each request.
	trimmedMarks = indexMarks * 7 / 8
)

// index remembers the prefixes that a replica was sent lately. When it is full, the tenants that hold most lose
// their oldest, so none can push out a smaller one.
type index struct {
	tenants map[string]*generations
	size    int
}

// generations are one tenant's marks. When the newer is full the older is dropped, which comes close to LRU
// without a list.
type generations struct {
	newer, older map[uint64]struct{}
	added        time.Time
}

func (g *generations) size() int { return len(g.newer) + len(g.older) }

// add puts all of a prompt's marks in one generation, so a mark never outlives those before it.
func (x *index) add(p *prompt, now time.Time) {
	if len(p.marks) == 0 {
		return
	}
	if x.tenants == nil {
		x.tenants = map[string]*generations{}
	}
	g := x.tenants[p.tenant]
	if g == nil {
		g = &generations{newer: map[uint64]struct{}{}}
		x.tenants[p.tenant] = g
	}
	if len(g.newer)+len(p.marks) > generationMarks {
		x.rotate(g)
	}
	x.size -= len(g.newer)
	for _, m := range p.marks {
		g.newer[m.hash] = struct{}{}
	}
	x.size += len(g.newer)
	g.added = now
	if x.size > indexMarks {
		x.trim()
	}
}

func (x *index) rotate(g *generations) {
	x.size -= len(g.older)
	g.older, g.newer = g.newer, map[uint64]struct{}{}
}

// trim takes only from tenants that hold at least the mean.
func (x *index) trim() {
	for x.size > trimmedMarks {
		mean := x.size / len(x.tenants)
		largestFirst := slices.SortedFunc(maps.Values(x.tenants), func(a, b *generations) int {
			return cmp.Compare(b.size(), a.size())
		})
		for _, g := range largestFirst {
			if x.size <= trimmedMarks || g.size() < mean {
				break
			}
			x.rotate(g)
		}
		maps.DeleteFunc(x.tenants, func(_ string, g *generations) bool { return g.size() == 0 })
	}
}

// sweep forgets the tenants that have left, whom a trim would spare for ever if they are small.
func (x *index) sweep(now time.Time) {
	for tenant, g := range x.tenants {
		if now.Sub(g.added) > forgetAfter {
			x.size -= g.size()
			delete(x.tenants, tenant)
		}
	}
}

// match returns the length in bytes of the longest prefix that it knows.
func (x *index) match(p *prompt) int {
	g := x.tenants[p.tenant]
	if g == nil {
		return 0
	}
	known := sort.Search(len(p.marks), func(i int) bool {
		_, inNewer := g.newer[p.marks[i].hash]
		_, inOlder := g.older[p.marks[i].hash]
		return !inNewer && !inOlder
	})
	if known == 0 {
		return 0
	}
	return p.marks[known-1].offset
}
