// Package mirror stores files by key in a folder or an S3 bucket. It imports nothing else of Saltgate.
package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is a mirror on a disk, which machines may share.
type Folder string

// NewFolder leaves making the folder to the first Put.
func NewFolder(path string) (Folder, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file; give a folder or s3://bucket/prefix", path)
	}
	return Folder(path), nil
}

func (d Folder) String() string { return string(d) }

// Size implements weights.Mirror.
func (d Folder) Size(_ context.Context, key string) (int64, error) {
	info, err := os.Stat(filepath.Join(string(d), key))
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Open implements weights.Mirror.
func (d Folder) Open(_ context.Context, key string, offset int64) (io.ReadCloser, error) {
	file, err := os.Open(filepath.Join(string(d), key))
	if err != nil {
		return nil, err
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// Put implements weights.Mirror.
func (d Folder) Put(ctx context.Context, key string, content io.Reader, size int64) error {
	if err := os.MkdirAll(string(d), 0o755); err != nil {
		return err
	}
	// Each writer has a file of its own, since a shared disk may have no locks.
	part, err := os.CreateTemp(string(d), "."+key+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	defer part.Close()
	defer context.AfterFunc(ctx, func() { part.Close() })()
	_, err = io.CopyN(part, content, size)
	if err == nil {
		err = part.Chmod(0o644) // other nodes may run as other users
	}
	if err == nil {
		err = part.Sync()
	}
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return os.Rename(part.Name(), filepath.Join(string(d), key))
}
