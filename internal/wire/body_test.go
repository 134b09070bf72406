package wire

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"saltgate/internal/infer"
)

func readBody(source io.Reader, encoding string, share *Share) ([]byte, infer.Code) {
	request := httptest.NewRequest(http.MethodPost, "/", source)
	request.Header.Set("Content-Encoding", encoding)
	body, refusal := ReadBody(httptest.NewRecorder(), request, share)
	if refusal != nil {
		return nil, refusal.Code
	}
	return body, ""
}

func plenty() *Share { return NewMemory(2 * MaxBodyBytes).Share() }

func TestBodyCapIsExactWithOrWithoutADeclaredLength(t *testing.T) {
	content := make([]byte, MaxBodyBytes+1)
	for size, want := range map[int]infer.Code{0: "", firstBodyBuffer + 1: "", MaxBodyBytes: "", MaxBodyBytes + 1: infer.RequestTooLarge} {
		for _, source := range []io.Reader{bytes.NewReader(content[:size]), io.MultiReader(bytes.NewReader(content[:size]))} {
			if body, code := readBody(source, "", plenty()); code != want || code == "" && len(body) != size {
				t.Errorf("%d bytes from a %T gave %d bytes and %q; want %q", size, source, len(body), code, want)
			}
		}
	}
}

func TestBrokenBodyIsTheClientsFault(t *testing.T) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte("{}"))
	zipper.Close()
	for name, c := range map[string]struct {
		source   io.Reader
		encoding string
		want     infer.Code
	}{
		"not gzip":      {strings.NewReader("{}"), "gzip", infer.InvalidJSON},
		"empty gzip":    {strings.NewReader(""), "gzip", infer.InvalidJSON},
		"gzip cut":      {bytes.NewReader(zipped.Bytes()[:zipped.Len()-1]), "GZIP", infer.InvalidJSON},
		"not zstd":      {strings.NewReader("{}{}{}"), "zstd", infer.InvalidJSON},
		"zstd window":   {strings.NewReader("\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00"), "zstd", infer.RequestTooLarge},
		"two encodings": {&zipped, "gzip, gzip", infer.UnsupportedEncoding},
		"cut short":     {iotest.ErrReader(io.ErrUnexpectedEOF), "", infer.InvalidJSON},
		"too slow":      {iotest.ErrReader(os.ErrDeadlineExceeded), "", infer.RequestTimeout},
		"too slow gzip": {iotest.ErrReader(os.ErrDeadlineExceeded), "gzip", infer.RequestTimeout},
		"too slow zstd": {iotest.ErrReader(os.ErrDeadlineExceeded), "zstd", infer.RequestTimeout},
	} {
		if _, code := readBody(c.source, c.encoding, plenty()); code != c.want {
			t.Errorf("%s: got %q; want %q", name, code, c.want)
		}
	}
}

func TestBodyOfADeclaredLengthTakesNoMoreMemoryThanThat(t *testing.T) {
	const size = 2*firstBodyBuffer + 100
	if body, code := readBody(bytes.NewReader(make([]byte, size)), "", NewMemory(size+1).Share()); len(body) != size {
		t.Errorf("got %d bytes and %q", len(body), code)
	}
}

func TestBodiesShareOneBoundOnMemory(t *testing.T) {
	memory, body := NewMemory(100<<10), strings.Repeat("x", 60<<10)
	first, second := memory.Share(), memory.Share()
	if _, code := readBody(strings.NewReader(body), "", first); code != "" {
		t.Fatalf("the first body got %q", code)
	}
	if _, code := readBody(strings.NewReader(body), "", second); code != infer.PoolSaturated {
		t.Fatalf("the second body got %q", code)
	}
	first.Release()
	if _, code := readBody(strings.NewReader(body), "", second); code != "" {
		t.Fatalf("after a release, the second body got %q", code)
	}
}
