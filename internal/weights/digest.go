package weights

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"regexp"
	"strings"
)

// A local file above sampleAbove is identified by samples of it, 16 MiB in all. That tells other
// weights and a cut copy from the original, though not a flipped bit, and costs the same at any size.
const (
	sampleAbove = 64 << 20
	sampleBytes = 16 << 10
	samples     = 1024
)

var digestPattern = regexp.MustCompile(`^((sampled-)?sha256:[0-9a-f]{64}|gitsha1:[0-9a-f]{40})$`)

// verifier checks the bytes written to it against the digest of a hub's file.
type verifier struct {
	hash.Hash
	want string // hex
}

func newVerifier(f File) verifier {
	algorithm, want, _ := strings.Cut(f.Digest, ":")
	if algorithm != "gitsha1" {
		return verifier{sha256.New(), want}
	}
	h := sha1.New()
	fmt.Fprintf(h, "blob %d\x00", f.Size)
	return verifier{h, want}
}

func (v verifier) matches() bool { return fmt.Sprintf("%x", v.Sum(nil)) == v.want }

func localDigest(file io.ReaderAt, size int64) (string, error) {
	h := sha256.New()
	if size <= sampleAbove {
		_, err := io.Copy(h, io.NewSectionReader(file, 0, size))
		return fmt.Sprintf("sha256:%x", h.Sum(nil)), err
	}
	fmt.Fprintln(h, size)
	sample := make([]byte, sampleBytes)
	for i := range int64(samples) {
		if n, err := file.ReadAt(sample, (size-sampleBytes)*i/(samples-1)); n < sampleBytes {
			return "", err
		}
		h.Write(sample)
	}
	return fmt.Sprintf("sampled-sha256:%x", h.Sum(nil)), nil
}

// Digest names the files by their content, wherever they are.
func (m Manifest) Digest() string { return contentKey(m.Files) }

// contentKey names a set of files, and whatever else shapes what is made from them.
func contentKey(files []File, extra ...any) string {
	h := sha256.New()
	for _, f := range files {
		fmt.Fprintf(h, "%q %d %s\n", f.Name, f.Size, f.Digest)
	}
	fmt.Fprintln(h, extra...)
	return fmt.Sprintf("%x", h.Sum(nil)[:12])
}

// SHA256 returns the digest of one of a manifest's files, as "sha256:hex".
func (c *Cache) SHA256(ctx context.Context, m Manifest, name string) (string, error) {
	f, listed := m.file(name)
	if !listed {
		return "", fmt.Errorf("%.200q is not one of the files that are loaded", name)
	}
	if strings.HasPrefix(f.Digest, "sha256:") {
		return f.Digest, nil
	}
	from, err := c.provider(m)
	if err != nil {
		return "", err
	}
	file, err := from.open(ctx, f)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), err
}
