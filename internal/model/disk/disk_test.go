package disk

import (
	"errors"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFolderThatIsYetToBeMadeHasItsParentsDisk(t *testing.T) {
	parent := t.TempDir()
	want, _, _ := Space(parent)
	if size, free, err := Space(filepath.Join(parent, "a", "b")); err != nil || size != want || size == Unlimited || free > size {
		t.Errorf("got %d of %d bytes and %v, and the parent has %d", free, size, err, want)
	}
}

func TestPathThroughAFileIsAnErrorAndSetsNoLimit(t *testing.T) {
	if size, free, err := Space("disk.go/a"); !errors.Is(err, syscall.ENOTDIR) || size != Unlimited || free != Unlimited {
		t.Errorf("got %d of %d bytes, and %v", free, size, err)
	}
}
