package child

import (
	"path/filepath"
	"testing"
)

func TestChildDiesWithItsParent(t *testing.T) {
	line, _ := orphan(t, "echo ready >&3; exec sleep 1000")
	line.awaitDeaths(t)
}

func TestReapEndsWorkersWhoseLeaderHasDied(t *testing.T) {
	line, pid := orphan(t, `sleep 1000 3>&- & echo ready >&3; wait`)
	line.awaitDeaths(t)
	if !groupIsAlive(t, pid) {
		t.Fatal("no worker to end")
	}
	if err := ReapOrphan(filepath.Join(line.dir, "pid")); err != nil {
		t.Fatal(err)
	}
	if groupIsAlive(t, pid) {
		t.Error("the worker survived")
	}
}

func TestStopEndsADescendantThatLeftTheGroup(t *testing.T) {
	line := newLifeline(t)
	p := start(t, shell(line.dir, `setsid sh -c 'echo ready; exec sleep 1000' >line & wait`))
	line.await(t)
	p.Stop(0)
	line.awaitDeaths(t)
}
