package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/domain/sheet"
)

// column is one figure of a T, for people.
type column[T any] struct {
	name  string
	value func(T) any
}

func wants(cmd *cobra.Command, format string) bool {
	wanted, _ := cmd.Flags().GetBool(format) // false where the command has no such flag
	return wanted
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printOne prints a value as JSON, or as a line per column.
func printOne[T any](cmd *cobra.Command, value T, columns []column[T]) error {
	if wants(cmd, "json") {
		return printJSON(cmd.OutOrStdout(), value)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, c := range columns {
		fmt.Fprintf(table, "%s\t%s\n", c.name, cell(c.value(value), "-"))
	}
	return table.Flush()
}

// printList prints items as a table, or one by one as a JSON array or CSV, so that an export of any
// length takes little memory.
func printList[T any](cmd *cobra.Command, items iter.Seq2[T, error], columns []column[T]) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	var write func(T) error
	var finish func() error
	switch {
	case wants(cmd, "json"):
		write, finish = jsonArray[T](out)
	case wants(cmd, "csv"):
		write, finish = csvRows(out, columns)
	default:
		write, finish = tableRows(out, columns)
	}
	for item, err := range items {
		if err == nil {
			err = write(item)
		}
		if err != nil {
			return err
		}
	}
	if err := finish(); err != nil {
		return err
	}
	return out.Flush()
}

func jsonArray[T any](out io.Writer) (write func(T) error, finish func() error) {
	fmt.Fprint(out, "[")
	separator := ""
	write = func(item T) error {
		fmt.Fprint(out, separator)
		separator = ","
		return printJSON(out, item)
	}
	return write, func() error { _, err := fmt.Fprintln(out, "]"); return err }
}

func csvRows[T any](out io.Writer, columns []column[T]) (write func(T) error, finish func() error) {
	rows := sheet.NewWriter(out)
	_ = rows.Row(names(columns)...) // an error stays, for finish
	return func(item T) error { return rows.Row(cells(item, columns, "")...) }, rows.Close
}

func tableRows[T any](out io.Writer, columns []column[T]) (write func(T) error, finish func() error) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ToUpper(strings.Join(names(columns), "\t")))
	return func(item T) error {
		_, err := fmt.Fprintln(table, strings.Join(cells(item, columns, "-"), "\t"))
		return err
	}, table.Flush
}

func names[T any](columns []column[T]) (row []string) {
	for _, c := range columns {
		row = append(row, c.name)
	}
	return row
}

func cells[T any](item T, columns []column[T], absent string) (row []string) {
	for _, c := range columns {
		row = append(row, cell(c.value(item), absent))
	}
	return row
}

func cell(value any, absent string) (text string) {
	switch v := value.(type) {
	case *int64:
		if v != nil {
			text = fmt.Sprint(*v)
		}
	case *string:
		if v != nil {
			text = *v
		}
	case *time.Time:
		if v != nil {
			text = cell(*v, absent)
		}
	case time.Time:
		text = v.UTC().Format(time.RFC3339)
	case []string:
		text = strings.Join(v, ",")
	default:
		text = fmt.Sprint(v)
	}
	if text == "" {
		return absent
	}
	return text
}

// unlessZero shows a cap of zero as none.
func unlessZero[T comparable](value T) any {
	if value == *new(T) {
		return ""
	}
	return value
}

// each adapts a slice to printList.
func each[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
