package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/jackc/pgx/v5"

	"saltgate/internal/registry"
)

// TokenizerFiles are the files with which a model's prompts are counted. Any may be empty.
type TokenizerFiles struct {
	Tokenizer, Config, ChatTemplate []byte
}

// Digest names the files by their content.
func (f TokenizerFiles) Digest() string {
	digest := sha256.New()
	for _, file := range [][]byte{f.Tokenizer, f.Config, f.ChatTemplate} {
		sum := sha256.Sum256(file)
		digest.Write(sum[:])
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// Tokenizer returns the files that have a digest.
func (s *Store) Tokenizer(ctx context.Context, digest string) (TokenizerFiles, error) {
	return one(ctx, s.db, pgx.RowToStructByPos[TokenizerFiles], ErrNotFound,
		`select tokenizer, config, chat_template from tokenizers where digest = $1`, digest)
}

const selectModels = `select name, state, spec, m.created_at, number, manifest, context_length, vocab_size, tokenizer
	from models m join model_revisions r on (r.model, r.number) = (m.name, m.revision) `

func scanModel(row pgx.CollectableRow) (m registry.Model, err error) {
	r := &m.Revision
	if err := row.Scan(&m.Name, &m.State, &m.Spec, &m.CreatedAt, &r.Number, &r.Manifest, &r.ContextLength, &r.VocabSize, &r.Tokenizer); err != nil {
		return m, err
	}
	m.Prices, err = registry.ParsePrices(m.Spec)
	return m, err
}

func noModel(name string) error {
	return refuse(ErrNotFound, "there is no model %.200q; see saltgate model list", name)
}

// Models lists every model by name.
func (s *Store) Models(ctx context.Context) ([]registry.Model, error) {
	return all(ctx, s.db, scanModel, selectModels+`order by name`)
}

// Model returns one model.
func (s *Store) Model(ctx context.Context, name string) (registry.Model, error) {
	return one(ctx, s.db, scanModel, noModel(name), selectModels+`where name = $1`, name)
}

// SetModelState moves a model through its life. The waiver, which may be empty, goes on record.
func (s *Store) SetModelState(ctx context.Context, actor, name string, state registry.State, waiver registry.Waiver) error {
	return s.configure(ctx, func(tx pgx.Tx, _ int64) error {
		_, err := one(ctx, tx, pgx.RowTo[string], noModel(name), `update models set state = $2 where name = $1 returning name`, name, state)
		if err != nil {
			return err
		}
		return record(ctx, tx, actor, "model."+string(state), name, waiver)
	})
}
