package tokenizer

import (
	"encoding/binary"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestUnigramStopsSoonAfterTheLimitInsideOneWord(t *testing.T) {
	c, _ := loadFamily(t, "xlm-roberta")
	const limit = 1000
	if got := countOne(t, c, completion(strings.Repeat("a", 500_000)), limit); got.Low <= limit || got.Low > 2*limit {
		t.Errorf("Count = %v, want a little above %d", got, limit)
	}
}

func TestALongPieceCanBringAWordBackUnderTheLimit(t *testing.T) {
	file := `{"model": {"unk_id": 0, "vocab": [["?", 0], ["a", -1], ["aaaaaaaaab", -1]]}}`
	c := mustLoad(t, Load, Files{Tokenizer: []byte(file)})
	if got := countOne(t, c, completion("aaaaaaaaab"), 1); got != exactly(1) {
		t.Errorf("Count = %v, want 1", got)
	}
}

func TestStoppingEarlyNeverChangesWhetherAWordFits(t *testing.T) {
	c, f := loadFamily(t, "unigram-bytes")
	rapid.Check(t, func(t *rapid.T) {
		scrap := rapid.SampledFrom([]string{"a", "aaa", "=", " ", "<unk>", "\u1290", "\U00013000"})
		text := strings.Join(rapid.SliceOfN(scrap, 1, 80).Draw(t, "text"), "")
		want := int64(len(c.Encode(text))) + f.Specials
		limit := rapid.Int64Range(1, want).Draw(t, "limit")
		counts, err := c.Count(completion(text), limit)
		if err != nil || limit == want && counts[0] != exactly(want) || limit < want && counts[0].Low <= limit {
			t.Fatalf("Count = %v, %v; the text has %d tokens", counts, err, want)
		}
	})
}

// Each want is what the reference writes back after loading the number.
func TestScoresAreRoundedAsTheReferenceDoes(t *testing.T) {
	for number, want := range map[string]float64{
		"0.0":                   0.0,
		"-1":                    -1.0,
		"-2.0122928619384766":   -2.012292861938477,
		"-3.6295995712280273":   -3.6295995712280273,
		"-9.129158020019531":    -9.129158020019531,
		"-13.590115547180176":   -13.590115547180176,
		"-9.999999747378752e-6": -9.999999747378752e-06,
		"-1.5E2":                -150.0,
	} {
		if got, err := parseScore(number); got != want || err != nil {
			t.Errorf("parseScore(%s) = %v, %v; want %v", number, got, err, want)
		}
	}
}

func FuzzNoCharsmapInventsText(f *testing.F) {
	loadClasses()
	// The root's children start at 96, so "a" is unit 1; its leaf is unit 2.
	var seed []byte
	for _, unit := range []uint32{12, 96 << 10, 3<<10 | 1<<8 | 'a', 1 << 31} {
		seed = binary.LittleEndian.AppendUint32(seed, unit)
	}
	f.Add(append(seed, "bc\x00"...), "a\u0301 x\xff")
	f.Fuzz(func(t *testing.T, blob []byte, text string) {
		m, err := newCharsmap(blob)
		if err != nil {
			return
		}
		for _, b := range []byte(m.normalize(text)) {
			if strings.IndexByte(text, b) < 0 && strings.IndexByte(m.replacements, b) < 0 {
				t.Fatalf("byte %#x is from neither the text nor a replacement", b)
			}
		}
	})
}
