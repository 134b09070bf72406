package onboard

import (
	"context"
	"errors"
	"fmt"

	"saltgate/api/v1alpha1"
	"saltgate/internal/catalog"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/tokenizer"
)

// tryCounter builds the model's prompt counter as each gateway will.
func (s *Service) tryCounter(ctx context.Context, change *store.ModelChange) error {
	files := change.Files
	if files == nil {
		stored, err := s.Store.Tokenizer(ctx, change.Revision.Tokenizer)
		if err != nil {
			return err
		}
		files = &stored
	}
	counter, err := catalog.NewCounter(&registry.Model{Spec: change.Spec}, *files)
	if errors.Is(err, tokenizer.ErrUnsupported) {
		if _, err := tokenizer.LoadByteBound(tokenizer.Files(*files)); err != nil {
			return fmt.Errorf("%w; serve a copy of the model's folder with a simpler template", err)
		}
		return fmt.Errorf("%w; to serve it with a bound instead of a count, set spec.promptCount to %s", err, v1alpha1.PromptCountByteBound)
	}
	if err == nil && change.Revision.VocabSize == 0 {
		change.Revision.VocabSize = counter.VocabSize()
	}
	return err
}
