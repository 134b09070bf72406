package spool

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// ownerFile names the installation whose records a folder holds.
const ownerFile = "installation"

// OpenFree claims the first spool under a shared folder that no running gateway has.
// So the gateways of one machine each find their own, and a successor finds its predecessor's.
func OpenFree(shared string) (*Spool, Backlog, error) {
	for number := 1; ; number++ {
		s, backlog, err := Open(filepath.Join(shared, strconv.Itoa(number)))
		if !errors.Is(err, ErrInUse) {
			return s, backlog, err
		}
	}
}

// Adopt hands over what dead gateways have left in the spools beside one from OpenFree.
// Each is emptied once take has put its records somewhere as safe.
func (s *Spool) Adopt(take func(Backlog) error) error {
	shared := filepath.Dir(s.dir)
	entries, err := os.ReadDir(shared)
	for _, entry := range entries {
		if dir := filepath.Join(shared, entry.Name()); dir != s.dir {
			err = errors.Join(err, adopt(dir, take))
		}
	}
	return err
}

func adopt(dir string, take func(Backlog) error) error {
	if info, err := os.Stat(filepath.Join(dir, fileName)); err != nil || info.Size() == 0 {
		return nil // not a spool, or adopted already
	}
	orphan, backlog, err := lock(dir)
	if errors.Is(err, ErrInUse) {
		return nil
	}
	if err != nil {
		return err
	}
	defer orphan.Close()
	if err := take(backlog); err != nil {
		return err
	}
	// Not removed: a gateway that is starting may have opened the file, and be about to lock it.
	return orphan.file.Truncate(0)
}

// Owner returns the installation that the spool was last used with, or "" if it doesn't say.
func (s *Spool) Owner() (string, error) {
	text, err := os.ReadFile(filepath.Join(s.dir, ownerFile))
	if errors.Is(err, os.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(text)), err
}

// SetOwner notes the installation whose records the spool holds from now on.
func (s *Spool) SetOwner(installation string) error {
	file, err := os.OpenFile(filepath.Join(s.dir, ownerFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.WriteString(installation + "\n"); err != nil {
		return err
	}
	return errors.Join(file.Sync(), syncDir(s.dir))
}
