package store

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// SQL functions are code, so they live in functions/, one to a file, and not in migrations. Wherever one is named,
// in SQL or in Go, its name ends in versionMark. That stands for a digest of all of them, so each build calls exactly
// the functions that it was written with, and two releases can share a database.
const versionMark = "_vX"

var (
	//go:embed functions/*.sql
	functionFiles embed.FS
	//go:embed release_0.1.0.sql
	firstReleaseFunctions string

	functionSource = readFunctions()
	versionSuffix  = fmt.Sprintf("_%.4x", sha256.Sum256([]byte(functionSource)))
)

func readFunctions() string {
	var source strings.Builder
	files, _ := functionFiles.ReadDir("functions") // the folder is embedded
	for _, file := range files {
		text, _ := functionFiles.ReadFile("functions/" + file.Name())
		source.Write(text)
	}
	return source.String() + firstReleaseFunctions
}

// versioned makes SQL call this build's functions.
func versioned(sql string) string { return strings.ReplaceAll(sql, versionMark, versionSuffix) }

func hasFunctions(ctx context.Context, db querier) (bool, error) {
	return one(ctx, db, pgx.RowTo[bool], ErrNotFound, `select to_regproc($1) is not null`, versioned("exchange_vX"))
}

// installFunctions adds this build's functions. Those of other builds stay, since their processes may be running.
func installFunctions(ctx context.Context, tx pgx.Tx) error {
	installed, err := hasFunctions(ctx, tx)
	if err != nil || installed {
		return err
	}
	if _, err := tx.Exec(ctx, versioned(functionSource)); err != nil {
		return fmt.Errorf("install the SQL functions: %w", err)
	}
	return nil
}
