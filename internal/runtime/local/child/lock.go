package child

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// ErrInUse means that a running process holds a lock or a pid file.
var ErrInUse = errors.New("in use by a running saltgate; stop that one first")

// Lock is an exclusive claim on a file. The kernel drops it when its holder dies.
type Lock struct{ file *os.File }

// TryLock claims the file, making it and its folder if need be, or fails with ErrInUse.
func TryLock(path string) (*Lock, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, fmt.Errorf("%s is %w", path, ErrInUse)
		}
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return &Lock{file}, nil
}

// Unlock gives up the claim. The file stays: removing it would let two processes lock two
// different files under one name.
func (l *Lock) Unlock() {
	// Closing is not enough while a child that is being forked holds a copy of the descriptor.
	_ = syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN)
	l.file.Close()
}
