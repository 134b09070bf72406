package wire

import (
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"saltgate/internal/infer"
)

const (
	// MaxBodyBytes bounds a request body, both as sent and after inflation.
	MaxBodyBytes = 32 << 20
	// A body's buffer grows with what arrives: a declared length costs its sender nothing.
	firstBodyBuffer = 256 << 10
)

// ReadBody reads and inflates a request's body, and charges its buffer to share.
func ReadBody(w http.ResponseWriter, r *http.Request, share *Share) ([]byte, *infer.Error) {
	if r.ContentLength > MaxBodyBytes {
		return nil, tooLarge()
	}
	source := http.MaxBytesReader(w, r.Body, MaxBodyBytes)
	most := MaxBodyBytes
	var err error
	switch encoding := strings.ToLower(strings.Join(r.Header.Values("Content-Encoding"), ",")); encoding {
	case "", "identity":
		if r.ContentLength >= 0 {
			most = int(r.ContentLength)
		}
	case "gzip", "x-gzip":
		source, err = gzip.NewReader(source)
	case "zstd":
		var inflater *zstd.Decoder
		if inflater, err = zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxBodyBytes)); err == nil {
			source = inflater.IOReadCloser()
		}
	default:
		return nil, infer.Errorf(infer.UnsupportedEncoding, "", "Content-Encoding %.40q is not supported; use gzip, zstd or none.", encoding)
	}
	if err != nil {
		return nil, unreadable(err)
	}
	defer source.Close()

	var body []byte
	for growth := int(min(max(r.ContentLength, 1<<10), firstBodyBuffer)) + 1; ; growth = min(len(body), most+1-len(body)) {
		if refused := share.Take(growth); refused != nil {
			return nil, refused
		}
		body = slices.Grow(body, growth)
		for end := len(body) + growth; len(body) < end && err == nil; {
			var n int
			n, err = source.Read(body[len(body):end])
			body = body[:len(body)+n]
		}
		switch {
		case len(body) > most:
			return nil, tooLarge()
		case err == io.EOF: //nolint:errorlint // a reader's own end is never wrapped
			return body, nil
		case err != nil:
			return nil, unreadable(err)
		}
	}
}

func tooLarge() *infer.Error {
	return infer.Errorf(infer.RequestTooLarge, "", "The body is larger than %d MiB.", MaxBodyBytes>>20)
}

func unreadable(err error) *infer.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over || errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return tooLarge()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return infer.Errorf(infer.RequestTimeout, "", "The body did not arrive in time.")
	}
	return infer.Errorf(infer.InvalidJSON, "", "The body is cut short, or is not what its Content-Encoding says.")
}
