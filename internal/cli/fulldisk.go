package cli

import (
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

func isFull(dir string) bool {
	const leastBytes = 1 << 20
	var disk unix.Statfs_t
	return unix.Statfs(dir, &disk) == nil && disk.Blocks > 0 && float64(disk.Bavail)*float64(disk.Bsize) < leastBytes
}

// adviseOnFullDisk needs two signs. Postgres and the installer tell of it only in their logs, which may not fit,
// and they may have freed what they wrote by now.
func adviseOnFullDisk(err error, dataDir string, full bool) error {
	const advice = "make room in"
	switch text := strings.ToLower(err.Error()); {
	case strings.Contains(text, advice):
	case full || strings.Contains(text, unix.ENOSPC.Error()):
		return fmt.Errorf("%w; the disk is full, so %s %s, or choose another --data-dir", err, advice, dataDir)
	}
	return err
}
