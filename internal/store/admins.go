package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"saltgate/internal/tenant"
)

// CreateAdmin adds an administrator. With replace, one of that name gets the new token instead.
func (s *Store) CreateAdmin(ctx context.Context, name string, token tenant.Hash, replace bool) error {
	return s.write(ctx, func(tx pgx.Tx) error {
		written, err := tx.Exec(ctx, `insert into admins (name, token_hash) values ($1, $2)
			on conflict (name) do update set token_hash = $2 where $3`, name, token[:], replace)
		if err != nil {
			return err
		}
		if written.RowsAffected() == 0 {
			return refuse(ErrConflict, "administrator %s exists; choose another name, or give it a new token with --replace", name)
		}
		return record(ctx, tx, "database", "admin.create", name, nil)
	})
}

// Admin returns the name of the administrator who has a token.
func (s *Store) Admin(ctx context.Context, token tenant.Hash) (string, error) {
	return one(ctx, s.db, pgx.RowTo[string], ErrNotFound, `select name from admins where token_hash = $1`, token[:])
}
