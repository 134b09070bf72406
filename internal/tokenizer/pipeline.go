package tokenizer

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

// pipeline is a loaded tokenizer.json. It never changes once built.
type pipeline struct {
	rawTokens        addedTokens // matched before the normalizers
	normalizers      normalizers
	normalizedTokens addedTokens // matched after them
	stages           []stage
	model            *bpe
	specials         int64 // tokens that the post-processor adds to a prompt

	vocabSize    int
	longestBytes int // of any token; at least 1
}

// tokenizerFile leaves out truncation and padding, which engines turn off, and the decoder.
type tokenizerFile struct {
	AddedTokens   []addedToken       `json:"added_tokens"`
	Normalizer    *normalizerSpec    `json:"normalizer"`
	PreTokenizer  *preTokenizerSpec  `json:"pre_tokenizer"`
	PostProcessor *postProcessorSpec `json:"post_processor"`
	Model         jsontext.Value     `json:"model"`
}

func newPipeline(data []byte, configured []addedToken) (*pipeline, error) {
	loadClasses()
	if len(data) == 0 {
		return nil, errors.New("the file is missing or empty")
	}
	var file tokenizerFile
	err := unmarshal(data, &file)
	if err != nil {
		return nil, err
	}
	if err := checkModelType(file.Model); err != nil {
		return nil, err
	}
	p := &pipeline{}
	if p.normalizers, err = file.Normalizer.build(); err != nil {
		return nil, err
	}
	var pre preTokenizer
	if err := pre.add(file.PreTokenizer); err != nil {
		return nil, err
	}
	p.stages = pre.stages
	if p.specials, err = file.PostProcessor.specials(); err != nil {
		return nil, err
	}
	if p.model, err = newBPE(file.Model, pre.byteLevel); err != nil {
		return nil, err
	}
	p.vocabSize, p.longestBytes = p.model.vocabSize, p.model.longestBytes
	// transformers also honours tokens that only tokenizer_config.json lists.
	return p, p.addTokens(append(file.AddedTokens, configured...))
}

// checkModelType is where a model other than BPE would be chosen. The rest of the pipeline needs
// only appendWord, vocabSize and longestBytes from it.
func checkModelType(model jsontext.Value) error {
	if model.Kind() != '{' {
		return errors.New("the file has no model")
	}
	var spec struct {
		Type      string         `json:"type"`
		Merges    jsontext.Value `json:"merges"`
		WordChars *int           `json:"max_input_chars_per_word"`
		Vocab     jsontext.Value `json:"vocab"`
	}
	if err := unmarshal(model, &spec); err != nil {
		return err
	}
	// Older files have no type, and are told apart by their fields.
	switch {
	case spec.Type == "BPE", spec.Type == "" && spec.Merges != nil:
		return nil
	case spec.Type != "":
		return unsupported("model", spec.Type)
	case spec.WordChars != nil:
		return unsupported("model", "WordPiece")
	case spec.Vocab.Kind() == '[':
		return unsupported("model", "Unigram")
	default:
		return unsupported("model", "WordLevel")
	}
}

// addTokens keeps the first of two tokens that have the same content.
func (p *pipeline) addTokens(tokens []addedToken) error {
	seen := map[string]bool{"": true}
	for _, token := range tokens {
		if seen[token.Content] {
			continue
		}
		seen[token.Content] = true
		if token.ID < 0 {
			return fmt.Errorf("added token %q has a negative id", token.Content)
		}
		p.vocabSize = max(p.vocabSize, int(token.ID)+1)
		p.longestBytes = max(p.longestBytes, len(token.Content))
		if token.Normalized {
			p.normalizedTokens.insert(p.normalizers.apply(token.Content), token)
		} else {
			p.rawTokens.insert(token.Content, token)
		}
	}
	return nil
}

// count returns the number of tokens in text, or some number above limit.
func (p *pipeline) count(text string, limit int64) int64 {
	// Bytes are capped too, as a vocabulary may drop those it doesn't know and strip whitespace.
	if fewest := int64((len(text) + p.longestBytes - 1) / p.longestBytes); fewest > limit {
		return fewest
	}
	run := encoding{pipeline: p, limit: limit}
	run.encode(text)
	return run.count
}

func unsupported(kind, name string) error {
	return fmt.Errorf("%w: %s %q", ErrUnsupported, kind, name)
}
