package tokenizer

import (
	"compress/gzip"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"saltgate/internal/domain/infer"
)

const noLimit = math.MaxInt64

// family is a tokenizer and what the reference made of texts.json.gz with it.
type family struct {
	Tokenizer jsontext.Value `json:"tokenizer"`
	IDs       [][]int32      `json:"ids"`
	Specials  int64          `json:"specials"`
	VocabSize int            `json:"vocab_size"`

	// Only the encoder families have these.
	MoreTexts  []string `json:"more_texts"` // they follow texts.json.gz in IDs
	Query      string   `json:"query"`
	PairCounts []int64  `json:"pair_counts"` // of Query with each of MoreTexts
}

func readFixture[T any](t testing.TB, name string) (value T) {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", name+".json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.UnmarshalRead(plain, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func familyNames(t testing.TB) []string {
	t.Helper()
	entries, err := os.ReadDir("testdata/families")
	if err != nil || len(entries) == 0 {
		t.Fatalf("no families: %v", err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".json.gz"))
	}
	return names
}

func loadFamily(t testing.TB, name string) (*Counter, family) {
	t.Helper()
	f := readFixture[family](t, "families/"+name)
	return mustLoad(t, Load, Files{Tokenizer: f.Tokenizer}), f
}

func mustLoad(t testing.TB, load func(Files) (*Counter, error), files Files) *Counter {
	t.Helper()
	c, err := load(files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func countOne(t testing.TB, c *Counter, req *infer.Request, limit int64) Count {
	t.Helper()
	counts, err := c.Count(req, limit)
	if err != nil || len(counts) != 1 {
		t.Fatalf("Count = %v, %v; want one count", counts, err)
	}
	return counts[0]
}

func completion(text string) *infer.Request {
	return &infer.Request{Kind: infer.Completion, Prompts: []infer.Prompt{{Text: text}}}
}

func question(text string) *infer.Request {
	return &infer.Request{Kind: infer.Chat, Messages: []infer.Message{{Role: infer.User, Text: text}}}
}
