package weights

import (
	"context"
	"fmt"
	"io"
	"os"
)

// Secure makes sure that serving a model never needs the hub. It downloads what the cache lacks,
// reads every file in full against its digest, and says what it did. A folder's files stay where they are.
func (c *Cache) Secure(ctx context.Context, m Manifest) (detail string, err error) {
	if detail, err = c.secure(ctx, m); err != nil {
		return "", c.explain(m.name(), err)
	}
	return detail, nil
}

func (c *Cache) secure(ctx context.Context, m Manifest) (string, error) {
	if err := m.validate(); err != nil {
		return "", err
	}
	from, err := c.provider(m)
	if err != nil {
		return "", err
	}
	place := m.Path
	if cached, ok := from.(*remote); ok {
		place = "the cache"
		for _, f := range m.Files {
			if file, err := os.Open(cached.blob(f)); err == nil {
				check := newVerifier(f)
				if _, err := io.Copy(check, file); err != nil || !check.matches() {
					_ = os.Remove(file.Name())
				}
				file.Close()
			}
		}
	}
	if _, err := from.provide(ctx, m.Files); err != nil {
		return "", err
	}
	return fmt.Sprintf("%d files in %s match their digests", len(m.Files), place), nil
}
