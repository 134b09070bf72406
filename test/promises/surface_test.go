package promises_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add what is new to the snapshots; nothing is ever taken out")

// A surface is an interface as a set of facts, each a line. A fact that ends in mandatory is one
// that callers must obey, so there the break is an addition.
type surface map[string]bool

const (
	mandatory = " is required"
	// A field that was null has promised only its name, and may gain a value.
	null = " is null"
)

// breaks lists the facts that would stop a program that was written against the released ones:
// those that are gone, and those that are newly mandatory.
func (now surface) breaks(released surface) (found []string) {
	for fact := range released {
		if !now.keeps(fact) {
			found = append(found, fact)
		}
	}
	for fact := range now {
		field, isMandatory := strings.CutSuffix(fact, mandatory)
		if isMandatory && !released[fact] && released.has(parent(field)) {
			found = append(found, fact)
		}
	}
	slices.Sort(found)
	return found
}

func (now surface) keeps(fact string) bool {
	if now[fact] || strings.HasSuffix(fact, mandatory) {
		return true
	}
	field, wasNull := strings.CutSuffix(fact, null)
	return wasNull && now.has(field)
}

func parent(field string) string { return field[:max(0, strings.LastIndexAny(field, ". "))] }

func (s surface) has(subject string) bool {
	for fact := range s {
		if fact == subject || strings.HasPrefix(fact, subject+" ") {
			return true
		}
	}
	return false
}

// without returns the facts that other lacks, in order.
func (s surface) without(other surface) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(fact string) bool { return other[fact] })
}

// readFacts passes over blank lines and comments.
func readFacts(t *testing.T, path string) surface {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	facts := surface{}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			facts[line] = true
		}
	}
	return facts
}

// wantKept holds the facts to a snapshot under testdata.
func (now surface) wantKept(t *testing.T, snapshot string) {
	t.Helper()
	if t.Failed() {
		return // the facts may be incomplete, and must not be written
	}
	path := filepath.Join("testdata", snapshot)
	released := readFacts(t, path)
	givenUp := readGivenUp(t, snapshot)

	var broken []string
	for _, fact := range now.breaks(released) {
		if !givenUp[fact] {
			broken = append(broken, snapshot+": "+fact)
		}
	}
	if len(broken) > 0 {
		t.Fatalf("these facts are gone, changed or newly required, which breaks programs.\n"+
			"If that is meant, copy the lines into %s, and tell users in CHANGELOG.md:\n%s",
			givenUpFile, strings.Join(broken, "\n"))
	}

	wanted := maps.Clone(now)
	for fact := range givenUp {
		if !now.hasGivenUp(fact, released) {
			t.Fatalf("%s lists what is no break; take it out: %s: %s", givenUpFile, snapshot, fact)
		}
		wanted[fact] = true
	}

	if *update {
		lines := strings.Join(slices.Sorted(maps.Keys(wanted)), "\n")
		must(t, os.WriteFile(path, []byte(lines+"\n"), 0o644))
	} else if !maps.Equal(wanted, released) {
		differing := slices.Concat(wanted.without(released), released.without(wanted))
		t.Errorf("%s lacks what is new; run: go test ./test/promises -update\n%s", path, strings.Join(differing, "\n"))
	}
}
