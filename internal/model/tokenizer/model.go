package tokenizer

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// A BPE token stands for no more bytes than the vocabulary's longest. But where whitespace makes no
// tokens, or an unknown word of any length makes one, the vocabulary sets no bound. This one leaves
// room for padded tables, and for whole paragraphs in a script that the model doesn't know.
const looseBytesPerToken = 1024

// model turns one word into tokens.
type model interface {
	// appendWord appends the word's tokens. It may stop short once it has appended more than budget.
	appendWord(ids []int32, word string, s *scratch, budget int64) []int32
	// bounds returns one more than the highest id, and the most bytes to allow for each token.
	bounds() (vocabSize, bytesPerToken int)
}

// scratch is the memory that the words of one text share.
type scratch struct {
	recent  recentWords
	merger  merger
	lattice lattice
}

func newModel(spec jsontext.Value, byteLevel bool) (model, error) {
	kind, err := modelType(spec)
	switch {
	case err != nil:
		return nil, err
	case kind == "BPE":
		return newBPE(spec, byteLevel)
	case byteLevel:
		return nil, unsupported("model after ByteLevel", kind)
	case kind == "WordPiece":
		return newWordPiece(spec)
	case kind == "Unigram":
		return newUnigram(spec)
	default:
		return nil, unsupported("model", kind)
	}
}

func modelType(model jsontext.Value) (string, error) {
	if model.Kind() != '{' {
		return "", errors.New("the file has no model")
	}
	var spec struct {
		Type      string         `json:"type"`
		Merges    jsontext.Value `json:"merges"`
		WordChars *int           `json:"max_input_chars_per_word"`
		Vocab     jsontext.Value `json:"vocab"`
	}
	if err := unmarshal(model, &spec); err != nil {
		return "", err
	}
	// Older files have no type, and are told apart by their fields.
	switch {
	case spec.Type != "":
		return spec.Type, nil
	case spec.Merges != nil:
		return "BPE", nil
	case spec.WordChars != nil:
		return "WordPiece", nil
	case spec.Vocab.Kind() == '[':
		return "Unigram", nil
	default:
		return "WordLevel", nil
	}
}

// sizeOf returns one more than the highest id.
func sizeOf(vocab map[string]int32) (int, error) {
	size := 0
	for token, id := range vocab {
		if id < 0 {
			return 0, fmt.Errorf("token %q has a negative id", token)
		}
		size = max(size, int(id)+1)
	}
	return size, nil
}
