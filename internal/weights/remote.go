package weights

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"saltgate/internal/weights/hub"
)

const (
	parallelDownloads = 4
	copyBufferBytes   = 256 << 10
)

var errDigest = errors.New("the download does not match its digest; try again, and suspect the mirror or proxy if this repeats")

// remote is one commit of a hub repository, seen through the cache.
type remote struct {
	cache  *Cache
	repo   *hub.Repo
	commit string
	name   string // for people
}

func (r *remote) blob(f File) string {
	return filepath.Join(r.cache.Dir, "blobs", strings.Replace(f.Digest, ":", "-", 1))
}

func (r *remote) open(ctx context.Context, f File) (io.ReadCloser, error) {
	if sizeOf(r.blob(f)) == f.Size {
		return os.Open(r.blob(f))
	}
	return r.repo.Open(ctx, r.commit, hub.File(f), 0), nil
}

// read checks a cached file again, which is cheap for a small one, and replaces it if it is damaged.
func (r *remote) read(ctx context.Context, f File) ([]byte, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	for range 2 {
		if err := r.download(ctx, f, &meter{}); err != nil {
			return nil, err
		}
		data, err := os.ReadFile(r.blob(f))
		if err != nil {
			return nil, err
		}
		check := newVerifier(f)
		if check.Write(data); check.matches() {
			return data, nil
		}
		_ = os.Remove(r.blob(f))
	}
	return nil, fmt.Errorf("%s: %w", f.Name, errDigest)
}

// provide downloads what the cache lacks, and returns a folder that holds exactly these files.
func (r *remote) provide(ctx context.Context, files []File) (string, error) {
	if err := r.downloadMissing(ctx, files); err != nil {
		return "", err
	}
	dir := filepath.Join(r.cache.Dir, "models", slug(r.name)+"-"+contentKey(files))
	for _, f := range files {
		link := folder(dir).path(f)
		// A relative link survives the cache being moved, or mounted elsewhere.
		target, err := filepath.Rel(filepath.Dir(link), r.blob(f))
		if err != nil {
			return "", err
		}
		if err := os.MkdirAll(filepath.Dir(link), dirMode); err != nil {
			return "", err
		}
		if err := os.Symlink(target, link); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return dir, nil
}

func (r *remote) downloadMissing(ctx context.Context, files []File) error {
	var missing []File
	var total, begun int64
	for _, f := range files {
		// The partial file is measured first: it may become the blob at any moment.
		if part := max(sizeOf(r.blob(f)+partSuffix), 0); sizeOf(r.blob(f)) != f.Size {
			missing, total, begun = append(missing, f), total+f.Size, begun+part
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if err := r.cache.needRoom(total - begun); err != nil {
		return err
	}
	progress := r.cache.meter("download "+r.name, total)
	defer progress.done()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelDownloads)
	for _, f := range missing {
		group.Go(func() error { return r.download(ctx, f, progress) })
	}
	return group.Wait()
}

func (r *remote) download(ctx context.Context, f File, progress *meter) error {
	ours := false
	complete := func() bool { return sizeOf(r.blob(f)) == f.Size }
	err := produce(ctx, r.blob(f), complete, func(part *os.File) error {
		ours = true
		err := r.resume(ctx, f, part, progress)
		if errors.Is(err, errDigest) { // perhaps only what an earlier run left was damaged
			err = r.resume(ctx, f, part, progress)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	if !ours {
		progress.add(f.Size)
	}
	return nil
}

// resume completes part, and empties it if the result is not the file that was pinned.
func (r *remote) resume(ctx context.Context, f File, part *os.File, progress *meter) error {
	check, buf := newVerifier(f), make([]byte, copyBufferBytes)
	progress.add(max(sizeOf(part.Name()), 0))
	have, err := io.CopyBuffer(check, io.NewSectionReader(part, 0, f.Size+1), buf)
	if err != nil {
		return err
	}
	rest := r.repo.Open(ctx, r.commit, hub.File(f), have)
	defer rest.Close()
	if _, err := io.CopyBuffer(io.MultiWriter(part, check, progress), rest, buf); err != nil {
		return err
	}
	if check.matches() {
		return nil
	}
	progress.add(-max(sizeOf(part.Name()), 0))
	if err := part.Truncate(0); err != nil {
		return err
	}
	return errDigest
}
