package promises_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// releasedRows heads a line of the givenUpFile that names a column.
const releasedRows = "database"

// query returns the first column of each row.
func query(t *testing.T, databaseURL, statement string) ([]string, error) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), databaseURL)
	must(t, err)
	defer conn.Close(context.Background())
	rows, _ := conn.Query(t.Context(), statement) // the error comes again from rows
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// A row has each column's value, as JSON.
type row map[string]string

// tables has the rows of each table, by its name. Those of partitions count as their parent's.
type tables map[string][]row

func readTables(t *testing.T, databaseURL string) tables {
	t.Helper()
	names, err := query(t, databaseURL, `
		select c.oid::regclass::text from pg_class c join pg_namespace n on n.oid = relnamespace
		where relkind in ('r', 'p') and not relispartition and nspname !~ '^pg_|^information_schema$'`)
	must(t, err)

	var selects []string
	found := tables{}
	for _, name := range names {
		found[name] = nil
		selects = append(selects, fmt.Sprintf(`select jsonb_build_object('table', '%s', 'row',
			(select jsonb_object_agg(key, value::text) from jsonb_each(to_jsonb(t.*))))::text from %[1]s t`, name))
	}
	lines, err := query(t, databaseURL, strings.Join(selects, " union all "))
	must(t, err)
	for _, line := range lines {
		read := decode[struct {
			Table string
			Row   row
		}](t, line)
		found[read.Table] = append(found[read.Table], read.Row)
	}
	return found
}

// lost describes, for each table, the first released row that is gone or differs in a released column.
// More rows, columns and tables are no loss. Columns in exempt, named as TABLE.COLUMN, are not compared.
func (now tables) lost(released tables, exempt surface) (found []string) {
	for table, rows := range released {
		unmatched := slices.Clone(now[table])
		for _, old := range rows {
			keeps := func(r row) bool { return len(old.differences(r, table, exempt)) == 0 }
			if keeps(nil) {
				break // every column is exempt, so the table may go
			}
			match := slices.IndexFunc(unmatched, keeps)
			if match < 0 {
				found = append(found, old.describeLoss(unmatched, table, exempt))
				break
			}
			unmatched = slices.Delete(unmatched, match, match+1)
		}
	}
	slices.Sort(found)
	return found
}

func (old row) differences(now row, table string, exempt surface) (found []string) {
	for column, value := range old {
		name := table + "." + column
		if now[column] != value && !exempt[name] {
			found = append(found, fmt.Sprintf("%s was %.80s and is %.80s", name, value, now[column]))
		}
	}
	slices.Sort(found)
	return found
}

// describeLoss compares a row with the one that is most like it.
func (old row) describeLoss(candidates []row, table string, exempt surface) string {
	if len(candidates) == 0 {
		return table + " has lost rows"
	}
	nearest := slices.MinFunc(candidates, func(a, b row) int {
		return len(old.differences(a, table, exempt)) - len(old.differences(b, table, exempt))
	})
	return "a row is gone or changed: " + strings.Join(old.differences(nearest, table, exempt), "; ")
}

// zeros are the values that a wipe would leave, as JSON.
var zeros = []string{"null", "0", "false", `""`, "[]", "{}"}

// blanks lists the tables without a row, and the columns that are zero in every row.
// No test could tell that a migration had wiped one of them.
func (all tables) blanks() (found []string) {
	for table, rows := range all {
		if len(rows) == 0 {
			found = append(found, table)
			continue
		}
		for column := range rows[0] {
			if !slices.ContainsFunc(rows, func(r row) bool { return !slices.Contains(zeros, r[column]) }) {
				found = append(found, table+"."+column)
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestOnlyMigrationsThatKeepEveryValuePass(t *testing.T) {
	t.Parallel()
	const before = `create table caps (id int, rpm int, old int); insert into caps values (1, 60, 1), (1, 60, 1);`
	released := readTables(t, restore(t, before))
	for migration, broken := range map[string]bool{
		`alter table caps add tpm int default 5; create table more (); insert into caps values (2)`: false,
		`alter table caps drop old, alter rpm type bigint`:                                          false,
		`update caps set rpm = 0`:               true,
		`delete from caps where ctid = '(0,1)'`: true,
		`alter table caps drop rpm`:             true,
		`drop table caps; create table more ()`: true,
	} {
		now := readTables(t, restore(t, before+migration))
		if found := now.lost(released, surface{"caps.old": true}); len(found) > 0 != broken {
			t.Errorf("%s gave %q", migration, found)
		}
	}
}
