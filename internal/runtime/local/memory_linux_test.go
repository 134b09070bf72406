package local

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestMemoryIsTheLowestLimitAroundTheProcess(t *testing.T) {
	mount := t.TempDir()
	for name, limit := range map[string]string{
		"slice/memory.max": "700\n", "slice/unit/memory.max": "max\n", "memory/old/memory.limit_in_bytes": "300\n", "large/memory.max": "5000\n",
	} {
		path := filepath.Join(mount, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(limit), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for membership, want := range map[string]int64{"0::/slice/unit\n": 700, "5:cpu:/slice\n4:memory:/old\n0::/\n": 300, "0::/large\n": 1000, "": 1000} {
		if got := withinGroup(1000, mount, membership); got != want {
			t.Errorf("in %q: got %d, want %d", membership, got, want)
		}
	}
}
