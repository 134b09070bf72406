package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"saltgate/api/v1alpha1"
	"saltgate/internal/registry"
)

// ModelChange is a model as its document now describes it.
type ModelChange struct {
	Model registry.Model
	// Files is set when the source was resolved anew, which makes the model's next revision.
	Files *TokenizerFiles
}

// Applied says what became of one document.
type Applied struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Result string `json:"result" enum:"created,updated,unchanged"`
}

const unchanged = "unchanged"

// Apply stores all of the documents or none. With dryRun it only says what would happen.
func (s *Store) Apply(ctx context.Context, actor string, models []ModelChange, pools []v1alpha1.ModelPool, dryRun bool) (results []Applied, err error) {
	err = s.configure(ctx, func(tx pgx.Tx, _ int64) error {
		results = make([]Applied, 0, len(models)+len(pools))
		upsert := func(kind, name string, spec any, sql string, args ...any) error {
			// No row comes back if nothing differs, and xmax is 0 in one that was inserted.
			result, err := one(ctx, tx, pgx.RowTo[string], nil, sql+` returning case xmax when 0 then 'created' else 'updated' end`,
				append([]any{name, spec}, args...)...)
			if err != nil {
				return err
			}
			if result == "" {
				results = append(results, Applied{kind, name, unchanged})
				return nil
			}
			results = append(results, Applied{kind, name, result})
			return record(ctx, tx, actor, "apply."+kind, name, spec)
		}

		for _, change := range models {
			m := change.Model
			if change.Files != nil {
				if m.Revision.Number, err = addRevision(ctx, tx, m, *change.Files); err != nil {
					return err
				}
			}
			err := upsert(v1alpha1.KindModel, m.Name, m.Spec, `insert into models as m (name, spec, revision, state) values ($1, $2, $3, $4)
				on conflict (name) do update set spec = $2, revision = $3 where (m.spec, m.revision) <> ($2, $3)`, m.Revision.Number, registry.Staging)
			if err != nil {
				return err
			}
		}
		for _, p := range pools {
			// What was proven of replicas under another protocol doesn't hold under this one.
			err := upsert(v1alpha1.KindModelPool, p.Metadata.Name, p.Spec, `insert into pools as p (name, spec, model) values ($1, $2, $3)
				on conflict (name) do update set spec = $2, model = $3, replicas = case protocol(p.spec) when protocol($2) then p.replicas else '[]' end
				where p.spec <> $2`, p.Spec.ModelRef)
			if hasState(err, "23503") {
				return refuse(ErrConflict, "pool %s: spec.modelRef: there is no model %q; apply its Model first", p.Metadata.Name, p.Spec.ModelRef)
			}
			if err != nil {
				return err
			}
		}
		if dryRun || !slices.ContainsFunc(results, func(a Applied) bool { return a.Result != unchanged }) {
			return errUnchanged
		}
		return nil
	})
	return results, err
}

func addRevision(ctx context.Context, tx pgx.Tx, m registry.Model, files TokenizerFiles) (int, error) {
	return one(ctx, tx, pgx.RowTo[int], ErrNotFound, `
		with stored as (
			insert into tokenizers values ($5, coalesce($6, ''::bytea), coalesce($7, ''::bytea), coalesce($8, ''::bytea)) on conflict do nothing)
		insert into model_revisions (model, number, manifest, context_length, vocab_size, tokenizer)
		select $1, coalesce(max(number), 0) + 1, $2, $3, $4, $5 from model_revisions where model = $1
		returning number`,
		m.Name, m.Revision.Manifest, m.Revision.ContextLength, m.Revision.VocabSize, files.Digest(), files.Tokenizer, files.Config, files.ChatTemplate)
}
