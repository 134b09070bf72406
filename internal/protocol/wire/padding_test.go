package wire

import (
	"bytes"
	"compress/flate"
	"regexp"
	"testing"
)

func TestBucketsDoubleAndThenGrowByAMebibyte(t *testing.T) {
	for size, want := range map[int]int{0: 1024, 1024: 1024, 1025: 2048, 2049: 4096, 1 << 20: 1 << 20, 2<<20 + 1: 3 << 20, 64<<20 + 1: 65 << 20} {
		if got := bucket(size, 1024); got != want {
			t.Errorf("%d bytes take a bucket of %d; want %d", size, got, want)
		}
	}
}

func TestFillerIsWholeCommentLinesOfExactlyTheSizeAsked(t *testing.T) {
	comments := regexp.MustCompile(`^(:[\w-]*\n)+$`)
	for _, base := range []int{minFillerBytes, fillerLineBytes - 4, 2*fillerLineBytes - 4} {
		for size := base; size < base+8; size++ {
			if filler := appendFiller(nil, size); len(filler) != size || !comments.Match(filler) {
				t.Fatalf("a filler of %d bytes has %d: %q", size, len(filler), filler)
			}
		}
	}
}

func TestPaddingSurvivesCompression(t *testing.T) {
	var plain []byte
	for range 32 {
		plain = appendFiller(append(plain, padObject([]byte(`{"a":1}`), 0, eventBytes)...), eventBytes)
	}
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = packer.Write(plain)
	packer.Close()
	// A character holds six random bits.
	if packed.Len() < len(plain)*7/10 {
		t.Errorf("%d bytes shrank to %d", len(plain), packed.Len())
	}
}
