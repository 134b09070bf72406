package weights

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"

	"saltgate/internal/weights/convert"
	"saltgate/internal/weights/hub"
)

const convertBufferBytes = 1 << 20

// provider is an origin that can put files on the local disk.
type provider interface {
	origin
	provide(context.Context, []File) (dir string, err error)
}

// Fetch returns the absolute path of the model: a folder for Safetensors, a file for GGUF (the
// first, if it is split). It downloads and converts what the cache lacks, resuming what an earlier
// call left. Once it has succeeded, it needs no network.
func (c *Cache) Fetch(ctx context.Context, m Manifest, format Format) (string, error) {
	path, err := c.fetch(ctx, m, format)
	if err != nil {
		return "", c.explain(m.name(), err)
	}
	return filepath.Abs(path)
}

func (c *Cache) fetch(ctx context.Context, m Manifest, format Format) (string, error) {
	if err := m.validate(); err != nil {
		return "", err
	}
	converts, err := m.route(format)
	if err != nil {
		return "", err
	}
	from, err := c.provider(m)
	switch {
	case err != nil:
		return "", err
	case converts:
		return c.converted(ctx, from, m)
	case format == Safetensors:
		return from.provide(ctx, m.only(isSupport, isShard, isAdapterConfig))
	}
	parts := m.only(isGGUF)
	dir, err := from.provide(ctx, parts)
	return folder(dir).path(parts[0]), err
}

func (c *Cache) provider(m Manifest) (provider, error) {
	if m.Path != "" {
		dir, _, err := locate(m.Path)
		return dir, err
	}
	repo, err := hub.New(c.Hub, c.Token, m.Repo)
	return &remote{cache: c, repo: repo, commit: m.Commit, name: m.Repo}, err
}

func (c *Cache) converted(ctx context.Context, from provider, m Manifest) (string, error) {
	inputs := m.only(isSupport, isShard)
	var stamps []int64
	if dir, local := from.(folder); local {
		if _, err := dir.provide(ctx, inputs); err != nil {
			return "", err
		}
		stamps = dir.stamps(m.only(isShard))
	}
	name := slug(m.name()) + "-" + contentKey(inputs, convert.Version, stamps) + "-Q8_0.gguf"
	path := filepath.Join(c.Dir, "gguf", name)
	return path, produce(ctx, path, func() bool { return sizeOf(path) > 0 }, func(part *os.File) error {
		// A conversion cannot resume, so nothing of a failed one is kept.
		err := part.Truncate(0)
		if err == nil {
			err = c.convert(ctx, from, m, part)
		}
		if err != nil {
			_ = os.Remove(part.Name())
		}
		return err
	})
}

func (c *Cache) convert(ctx context.Context, from provider, m Manifest, out io.Writer) error {
	meta, err := readMetadata(ctx, from, m)
	if err != nil {
		return err
	}
	plan, err := planConversion(meta)
	if err != nil {
		return err
	}
	shards := m.only(isShard)
	dir, err := from.provide(ctx, shards)
	if err != nil {
		return err
	}
	paths := make([]string, len(shards))
	for i, shard := range shards {
		paths[i] = folder(dir).path(shard)
	}
	if err := c.needRoom(plan.Size()); err != nil {
		return err
	}
	progress := c.meter("convert "+m.name()+" to GGUF", plan.Size())
	defer progress.done()
	buffered := bufio.NewWriterSize(io.MultiWriter(out, progress), convertBufferBytes)
	if err := plan.Write(ctx, buffered, paths); err != nil {
		return err
	}
	return buffered.Flush()
}
