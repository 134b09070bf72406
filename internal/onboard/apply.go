// Package onboard takes a model from its document to live.
// It imports control, the store, the weights and tokenizer adapters, and rules and values.
package onboard

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/catalog"
	"saltgate/internal/control"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/tokenizer"
	"saltgate/internal/weights"
)

// Service applies documents and promotes models.
type Service struct {
	Store   *store.Store
	Weights *weights.Cache
	Control *control.Controller
}

// Refusal is an error that the operator can mend.
type Refusal struct{ error }

// Unwrap returns the cause.
func (r Refusal) Unwrap() error { return r.error }

// Apply stores all of the documents or none.
func (s *Service) Apply(ctx context.Context, actor string, docs v1alpha1.Documents, dryRun bool) ([]store.Applied, error) {
	for i := range docs.Pools {
		p := &docs.Pools[i]
		if err := p.Validate(); err != nil {
			return nil, Refusal{fmt.Errorf("pool %.200s: %w", p.Metadata.Name, err)}
		}
		p.SetDefaults()
		if err := s.checkReservations(ctx, p); err != nil {
			return nil, err
		}
	}
	var changes []store.ModelChange
	for _, doc := range docs.Models {
		current, err := s.Store.Model(ctx, doc.Metadata.Name)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		change, err := s.change(ctx, doc, current)
		if err != nil {
			return nil, Refusal{fmt.Errorf("model %.200s: %w", doc.Metadata.Name, err)}
		}
		changes = append(changes, change)
	}
	if err := s.checkFit(ctx, changes, docs.Pools); err != nil {
		return nil, err
	}
	applied, err := s.Store.Apply(ctx, actor, changes, docs.Pools, dryRun)
	if err == nil && !dryRun {
		_ = s.Control.Reconcile(ctx) // so that the next command sees the replicas; the loop repeats it anyway
	}
	return applied, err
}

// change works out what a document makes of the current model, which is zero if there is none.
func (s *Service) change(ctx context.Context, doc v1alpha1.Model, current registry.Model) (change store.ModelChange, err error) {
	if err := doc.Validate(); err != nil {
		return change, err
	}
	doc.SetDefaults()
	if current.Name != "" && doc.Spec.Task != current.Spec.Task {
		// Its replicas were proven on other endpoints, and its clients call other routes.
		return change, fmt.Errorf("spec.task: is %s, and can't change; give the new model another name", current.Spec.Task)
	}
	source, revision := doc.Spec.Source, current.Revision

	// A branch of the hub stays at the commit that it had when it was first applied. A folder has
	// no commits, so it is read each time.
	if source != current.Spec.Source || source.Path != "" {
		manifest, meta, err := s.Weights.Resolve(ctx, weights.Source{Repo: source.HuggingFace, Revision: source.Revision, Path: source.Path})
		if err != nil {
			return change, err
		}
		var pinned weights.Manifest
		if json.Unmarshal(revision.Manifest, &pinned) != nil || !reflect.DeepEqual(pinned, manifest) {
			change.Files = &store.TokenizerFiles{Tokenizer: meta.Tokenizer, Config: meta.TokenizerConfig, ChatTemplate: meta.ChatTemplate}
			revision = registry.Revision{ContextLength: meta.ContextLength, VocabSize: meta.VocabSize}
			if revision.Manifest, err = json.Marshal(manifest); err != nil {
				return change, err
			}
		}
	}
	if change.Model, err = registry.NewModel(doc.Metadata.Name, doc.Spec, revision); err != nil {
		return change, err
	}
	if change.Files != nil || doc.Spec.PromptCount != current.Spec.PromptCount {
		err = s.tryCounter(ctx, &change)
	}
	return change, err
}

// tryCounter builds the model's prompt counter as each gateway will.
func (s *Service) tryCounter(ctx context.Context, change *store.ModelChange) error {
	files := change.Files
	if files == nil {
		stored, err := s.Store.Tokenizer(ctx, change.Model.Revision.Tokenizer)
		if err != nil {
			return err
		}
		files = &stored
	}
	counter, err := catalog.NewCounter(&change.Model, *files)
	if errors.Is(err, tokenizer.ErrUnsupported) {
		if _, err := tokenizer.LoadByteBound(tokenizer.Files(*files)); err != nil {
			return fmt.Errorf("%w; serve a copy of the model's folder with a simpler template", err)
		}
		return fmt.Errorf("%w; to serve it with a bound instead of a count, set spec.promptCount to %s", err, v1alpha1.PromptCountByteBound)
	}
	if err == nil && change.Model.Revision.VocabSize == 0 {
		change.Model.Revision.VocabSize = counter.VocabSize()
	}
	return err
}
