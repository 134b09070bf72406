package tokenizer

import "testing"

func TestBoundHoldsTheExactCount(t *testing.T) {
	texts, bounded := readFixture[[]string](t, "texts"), 0
	for _, name := range familyNames(t) {
		c, _ := loadFamily(t, name)
		for _, text := range texts {
			req := completion(text)
			bound, exact, has := c.Bound(req)
			if !has {
				continue
			}
			if bounded++; exact() != countOne(t, c, req, noLimit).Low || exact() > bound.High {
				t.Errorf("%s makes %d tokens of %.80q, and the bound is %d", name, exact(), text, bound.High)
			}
		}
	}
	if bounded < 10*len(texts) {
		t.Errorf("only %d texts had a bound", bounded)
	}
}

func TestShortWordsPackToDifferentKeys(t *testing.T) {
	seen := map[shortWord]string{}
	for length := 1; length <= maxShortWord; length++ {
		for bits := range 1 << length {
			word := make([]byte, length)
			for i := range word {
				word[i] = byte(bits >> i & 1)
			}
			if other, taken := seen[pack(string(word))]; taken {
				t.Fatalf("%q and %q have one key", word, other)
			}
			seen[pack(string(word))] = string(word)
		}
	}
}
