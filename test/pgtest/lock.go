package pgtest

import (
	"context"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
)

// TableLock holds up everyone who reads or writes one table.
type TableLock struct {
	t     testing.TB
	conn  *pgx.Conn
	table string
	// Release lets them go on. It may be called twice, and from any goroutine.
	Release func()
}

// LockTable locks a table of the database at url, until the test ends at the latest.
func LockTable(t testing.TB, url, table string) *TableLock {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	release := sync.OnceFunc(func() { _ = conn.Close(context.Background()) })
	t.Cleanup(release)
	if _, err := conn.Exec(t.Context(), "begin; lock table "+table); err != nil {
		t.Fatal(err)
	}
	return &TableLock{t: t, conn: conn, table: table, Release: release}
}

// Waiters counts the connections that are held up now.
func (l *TableLock) Waiters() (count int) {
	l.t.Helper()
	err := l.conn.QueryRow(l.t.Context(), `select count(*) from pg_locks where relation = $1::text::regclass and not granted
		and database = (select oid from pg_database where datname = current_database())`, l.table).Scan(&count)
	if err != nil {
		l.t.Fatal(err)
	}
	return count
}
