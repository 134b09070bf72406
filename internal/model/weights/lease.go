package weights

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// holdSuffix names a file beside each one of the cache. Every user of the cached file has a shared
// lock on it, which a crash gives up. It holds the size reserved, and its time is that of the last use.
const holdSuffix = ".hold"

// lease keeps files of the cache from eviction by any process.
type lease struct {
	cache *Cache
	mu    sync.Mutex
	holds []*os.File
}

// reserve makes room for files of these sizes, by path, and holds them whether or not they exist yet.
func (l *lease) reserve(ctx context.Context, sizes map[string]int64) error {
	// Holds are taken and files evicted only under this lock, so neither can overtake the other.
	room, err := lock(ctx, filepath.Join(l.cache.Dir, "room"+lockSuffix))
	if err != nil {
		return err
	}
	defer room.Close()
	l.cache.releaseEnded()
	if err := l.cache.makeRoom(sizes); err != nil {
		return err
	}
	for path, size := range sizes {
		if err := l.hold(path, size); err != nil {
			return err
		}
	}
	return nil
}

func (l *lease) hold(path string, size int64) error {
	if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
		return err
	}
	file, err := os.OpenFile(path+holdSuffix, os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.holds = append(l.holds, file)
	if err := unix.Flock(int(file.Fd()), unix.LOCK_SH); err != nil {
		return fmt.Errorf("lock %s: %w", file.Name(), err)
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now()) // a crash would skip release
	if size > reserved(path) {                           // a larger number covers the digits of a smaller
		_, err = file.WriteString(strconv.FormatInt(size, 10))
	}
	return err
}

func reserved(path string) int64 {
	text, _ := os.ReadFile(path + holdSuffix)
	size, _ := strconv.ParseInt(string(text), 10, 64)
	return size
}

// isHeld errs on the side of keeping a file.
func isHeld(path string) bool {
	file, err := os.OpenFile(path+holdSuffix, os.O_RDWR, 0)
	if err != nil {
		return !os.IsNotExist(err)
	}
	defer unlock(file)
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil
}

// unlock does not leave it to Close: a child that is being started shares the lock until it execs.
func unlock(file *os.File) {
	_ = unix.Flock(int(file.Fd()), unix.LOCK_UN)
	_ = file.Close()
}

func (l *lease) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	for _, file := range l.holds {
		_ = os.Chtimes(file.Name(), now, now)
		unlock(file)
	}
	l.holds = nil
}

// keep releases the lease when ctx ends.
func (l *lease) keep(ctx context.Context) {
	l.cache.kept.Store(l, ctx)
	context.AfterFunc(ctx, l.cache.releaseEnded)
}

// releaseEnded also runs before room is made, so that an engine's successor never finds its files still held.
func (c *Cache) releaseEnded() {
	for key, ctx := range c.kept.Range {
		if ctx.(context.Context).Err() != nil {
			key.(*lease).release()
			c.kept.Delete(key)
		}
	}
}
