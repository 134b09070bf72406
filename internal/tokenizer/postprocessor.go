package tokenizer

import "fmt"

type postProcessorSpec struct {
	Type       string               `json:"type"`
	Processors []*postProcessorSpec `json:"processors"`
	Single     []struct {
		SpecialToken *struct {
			ID string `json:"id"`
		} `json:"SpecialToken"`
	} `json:"single"`
	SpecialTokens map[string]struct {
		IDs []int32 `json:"ids"`
	} `json:"special_tokens"`
}

// specials is the number of tokens that the post-processor puts around one text.
func (s *postProcessorSpec) specials() (int64, error) {
	if s == nil {
		return 0, nil
	}
	switch s.Type {
	case "ByteLevel":
		return 0, nil
	case "RobertaProcessing", "BertProcessing":
		return 2, nil
	case "TemplateProcessing":
		return s.templateSpecials()
	case "Sequence":
		var total int64
		for _, child := range s.Processors {
			n, err := child.specials()
			if err != nil {
				return 0, err
			}
			total += n
		}
		return total, nil
	default:
		return 0, unsupported("post-processor", s.Type)
	}
}

func (s *postProcessorSpec) templateSpecials() (int64, error) {
	var total, texts int64
	for _, piece := range s.Single {
		if piece.SpecialToken == nil {
			texts++
			continue
		}
		token, ok := s.SpecialTokens[piece.SpecialToken.ID]
		if !ok {
			return 0, fmt.Errorf("the post-processor doesn't define its token %q", piece.SpecialToken.ID)
		}
		total += int64(len(token.IDs))
	}
	if texts != 1 {
		return 0, unsupported("post-processor that repeats or omits the text", s.Type)
	}
	return total, nil
}
