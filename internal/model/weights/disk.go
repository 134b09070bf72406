package weights

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// An engine may run as another user, so the cache is as readable as its parent allows.
	dirMode    = 0o755
	fileMode   = 0o644
	partSuffix = ".part"
	lockSuffix = ".lock"
	lockPoll   = 50 * time.Millisecond // a blocking flock could not be cancelled
)

// produce makes the file at path once, however many goroutines and processes ask. fill appends to
// what an earlier attempt left, and the file gets its name only when it is whole and on disk.
func produce(ctx context.Context, path string, complete func() bool, fill func(part *os.File) error) error {
	if complete() {
		return nil
	}
	held, err := lock(ctx, path+lockSuffix)
	if err != nil {
		return err
	}
	defer held.Close()
	if complete() {
		return nil
	}
	part, err := os.OpenFile(path+partSuffix, os.O_RDWR|os.O_CREATE|os.O_APPEND, fileMode)
	if err != nil {
		return err
	}
	defer part.Close()
	if err := fill(part); err != nil {
		return err
	}
	if err := part.Sync(); err != nil {
		return err
	}
	return os.Rename(part.Name(), path)
}

// lock is held until the file is closed or its process dies. The file may be removed only when
// nobody can be waiting: a waiter would go on to lock a file that nobody else can see.
func lock(ctx context.Context, path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return nil, err
	}
	for {
		err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, unix.EWOULDBLOCK) && !errors.Is(err, unix.EINTR) {
			file.Close()
			return nil, fmt.Errorf("lock %s: %w; keep the cache on a file system that has locks", path, err)
		}
		select {
		case <-time.After(lockPoll):
		case <-ctx.Done():
			file.Close()
			return nil, context.Cause(ctx)
		}
	}
}

// sizeOf is -1 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

// explain names the model, and adds the next step to an error of the file system.
func (c *Cache) explain(model string, err error) error {
	_, onDisk := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, unix.ENOSPC), errors.Is(err, unix.EDQUOT):
		return fmt.Errorf("%s: %w; make room in %s and try again", model, err, c.Dir)
	case onDisk && (errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS)):
		return fmt.Errorf("%s: %w; give Saltgate's user access to it", model, err)
	default:
		return fmt.Errorf("%s: %w", model, err)
	}
}

var unsafeRun = regexp.MustCompile(`[^\w.-]+`)

// slug makes a file name that people can recognize. It need not be unique.
func slug(model string) string {
	const maxSlugBytes = 80
	name := unsafeRun.ReplaceAllString(filepath.Base(model), "-")
	return strings.TrimLeft(name[:min(len(name), maxSlugBytes)], ".-")
}
