// Package disk tells how much room a folder's file system has. It imports nothing from Saltgate.
package disk

import (
	"errors"
	"io/fs"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Unlimited stands for a size that is not known. Sums of a few of it don't overflow.
const Unlimited = 1 << 60

// Space returns the bytes that the disk under dir holds, and those that an ordinary user can still write.
// A folder that is yet to be made is judged by its nearest parent. Both are Unlimited on an error, and
// for a file system that gives no figures, as some on a network do.
func Space(dir string) (size, free int64, err error) {
	var stat unix.Statfs_t
	switch err := unix.Statfs(dir, &stat); {
	case errors.Is(err, unix.ENOENT) && dir != filepath.Dir(dir):
		return Space(filepath.Dir(dir))
	case err != nil:
		return Unlimited, Unlimited, &fs.PathError{Op: "measure", Path: dir, Err: err}
	case stat.Blocks == 0:
		return Unlimited, Unlimited, nil
	}
	bytes := func(blocks uint64) int64 { return int64(min(float64(blocks)*float64(stat.Bsize), Unlimited)) }
	return bytes(stat.Blocks), bytes(stat.Bavail), nil
}
