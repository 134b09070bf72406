package cli

import (
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

// adviseOnFullDisk needs two signs. Postgres and the installer tell of it only in their logs, which may not fit,
// and they may have freed what they wrote by now.
func adviseOnFullDisk(err error, dataDir string, freeBytes int64) error {
	const advice, leastBytes = "make room in", 1 << 20
	switch text := strings.ToLower(err.Error()); {
	case strings.Contains(text, advice):
	case freeBytes < leastBytes || strings.Contains(text, unix.ENOSPC.Error()):
		return fmt.Errorf("%w; the disk is full, so %s %s, or choose another --data-dir", err, advice, dataDir)
	}
	return err
}
