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

	"github.com/klauspost/compress/zstd"

	"saltgate/internal/domain/infer"
)

func readBody(source io.Reader, encoding string, share *Share) ([]byte, infer.Code) {
	request := httptest.NewRequest(http.MethodPost, "/", source)
	request.Header.Set("Content-Encoding", encoding)
	body, refusal := Receive(httptest.NewRecorder(), request, MaxBodyBytes, share)
	if refusal != nil {
		return nil, refusal.Code
	}
	content, refusal := body.Inflate()
	if refusal != nil {
		return nil, refusal.Code
	}
	return content, ""
}

func plenty() *Share { return NewMemory(2 * MaxBodyBytes).Share("acme") }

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
	share := plenty()
	if body, code := readBody(bytes.NewReader(make([]byte, size)), "", share); len(body) != size || share.used != size+1 {
		t.Errorf("got %d bytes and %q, for %d bytes of memory", len(body), code, share.used)
	}
}

func TestDeclaredLengthTakesNoMemoryUntilItArrives(t *testing.T) {
	share := plenty()
	source, sender := io.Pipe()
	request := httptest.NewRequest(http.MethodPost, "/", source)
	request.ContentLength = MaxBodyBytes
	go func() {
		_, _ = sender.Write([]byte("{"))
		if share.used != firstBodyBuffer {
			t.Errorf("one byte holds %d", share.used)
		}
		sender.CloseWithError(io.ErrUnexpectedEOF)
	}()
	if _, refusal := Receive(httptest.NewRecorder(), request, MaxBodyBytes, share); refusal == nil || share.used != 0 {
		t.Errorf("got %v, and %d bytes are still held", refusal, share.used)
	}
}

func TestInflatedBodyIsChargedAndCappedAtItsTrueSize(t *testing.T) {
	for _, size := range []int{1, 100 << 10, 5 << 20, MaxBodyBytes, MaxBodyBytes + 1} {
		content := bytes.Repeat([]byte(" "), size)
		var zipped, streamed bytes.Buffer
		packer, _ := zstd.NewWriter(&streamed)
		for _, w := range []io.WriteCloser{gzip.NewWriter(&zipped), packer} {
			_, _ = w.Write(content)
			w.Close()
		}
		for _, c := range []struct {
			encoding string
			sent     []byte
		}{{"gzip", zipped.Bytes()}, {"zstd", streamed.Bytes()}, {"zstd", packer.EncodeAll(content, nil)}} {
			share := plenty()
			body, code := readBody(bytes.NewReader(c.sent), c.encoding, share)
			switch {
			case size > MaxBodyBytes && code != infer.RequestTooLarge:
				t.Errorf("%s of %d bytes got %q", c.encoding, size, code)
			case size <= MaxBodyBytes && (!bytes.Equal(body, content) || share.used < int64(size)):
				t.Errorf("%s of %d bytes gave %d and %q, and holds %d", c.encoding, size, len(body), code, share.used)
			}
		}
	}
}

func TestATenantsBodiesShareOneBoundOnMemoryThatLeavesRoomForOthers(t *testing.T) {
	memory, body := NewMemory(144<<10), strings.Repeat("x", 60<<10)
	first, second := memory.Share("acme"), memory.Share("acme")
	if _, code := readBody(strings.NewReader(body), "", first); code != "" {
		t.Fatalf("the first body got %q", code)
	}
	if _, code := readBody(strings.NewReader(body), "", second); code != infer.PoolSaturated {
		t.Fatalf("the second body got %q", code)
	}
	other := memory.Share("other")
	if _, code := readBody(strings.NewReader(body), "", other); code != "" {
		t.Fatalf("another tenant's body got %q", code)
	}
	other.Release()
	first.Release()
	if _, code := readBody(strings.NewReader(body), "", second); code != "" {
		t.Fatalf("after a release, the second body got %q", code)
	}
}

func TestDecodedValuesAreChargedAsTheyAreRead(t *testing.T) {
	objects := func(count int) []byte { return []byte("[" + strings.Repeat("{},", count-1) + "{}]") }
	for _, c := range []struct {
		body   []byte
		memory int64
		want   infer.Code
	}{
		{objects(1000), 1 << 20, ""},
		{objects(10_000), 1 << 20, infer.RequestTooLarge}, // 30 KB of JSON
		{objects(MaxValues - 1), 1 << 30, ""},
		{objects(MaxValues), 1 << 30, infer.InvalidValue},
	} {
		share := NewMemory(c.memory).Share("acme")
		r := share.Reader(c.body)
		r.Skip()
		var got infer.Code
		if refusal := r.Close(); refusal != nil {
			got = refusal.Code
		}
		if got != c.want || share.drawn != 0 {
			t.Errorf("%d bytes got %q, want %q; %d bytes are still held", len(c.body), got, c.want, share.drawn)
		}
	}
}
