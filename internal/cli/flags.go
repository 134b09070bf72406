package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/domain/billing"
)

// parsed is a flag that a function reads.
type parsed[T any] struct {
	into  *T
	kind  string
	text  string
	parse func(string) (T, error)
}

func (p *parsed[T]) Type() string   { return p.kind }
func (p *parsed[T]) String() string { return p.text }

func (p *parsed[T]) Set(text string) (err error) {
	*p.into, err = p.parse(text)
	p.text = text
	return err
}

// optionalFlag leaves *into nil unless the flag is given.
func optionalFlag[T any](cmd *cobra.Command, into **T, name, kind, usage string, parse func(string) (T, error)) {
	flag := cmd.Flags().VarPF(&parsed[*T]{into: into, kind: kind, parse: func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}}, name, "", usage)
	if kind == "bool" {
		flag.NoOptDefVal = "true"
	}
}

func amountFlag(cmd *cobra.Command, into *billing.Amount, name, usage string) {
	value := &parsed[billing.Amount]{into: into, kind: "amount", parse: parseCap}
	if *into != 0 {
		value.text = into.String()
	}
	cmd.Flags().Var(value, name, usage)
}

// durationFlag refuses a value below least. *into holds the default.
func durationFlag(cmd *cobra.Command, into *time.Duration, least time.Duration, name, usage string) {
	cmd.Flags().Var(&parsed[time.Duration]{into: into, kind: "duration", text: into.String(), parse: func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		if err != nil || d < least {
			return 0, errors.New("write a duration such as 30s or 5m, of at least " + least.String())
		}
		return d, nil
	}}, name, usage)
}

func parseCap(text string) (billing.Amount, error) {
	amount, err := billing.ParseAmount(text)
	if amount < 0 {
		err = errors.New("an amount can't be negative here")
	}
	return amount, err
}

func parseCount(text string) (int64, error) {
	count, err := strconv.ParseInt(text, 10, 64)
	if err != nil || count < 0 {
		return 0, errors.New("write a whole number, 0 or more")
	}
	return count, nil
}

// parseMoment reads a time, a UTC date, or a distance from now, which sign points ahead or back.
func parseMoment(sign time.Duration) func(string) (time.Time, error) {
	return func(text string) (time.Time, error) {
		for _, layout := range []string{time.RFC3339, time.DateOnly} {
			if moment, err := time.Parse(layout, text); err == nil {
				return moment, nil
			}
		}
		if days, inDays := strings.CutSuffix(text, "d"); inDays {
			if count, err := strconv.ParseUint(days, 10, 16); err == nil {
				return time.Now().AddDate(0, 0, int(sign)*int(count)), nil
			}
		}
		distance, err := time.ParseDuration(text)
		if err != nil || distance < 0 {
			return time.Time{}, errors.New("write a time (2030-01-31T12:00:00Z), a date (2030-01-31) or a duration (90m, 30d)")
		}
		return time.Now().Add(sign * distance), nil
	}
}

func databaseFlag(cmd *cobra.Command, into *string) {
	cmd.Flags().StringVar(into, "database-url", "", "Postgres, as postgres://USER:PASSWORD@HOST:5432/DATABASE (required)")
	_ = cmd.MarkFlagRequired("database-url") // declared just above
}

func dataDirFlag(cmd *cobra.Command, into *string, usage string) {
	home, _ := os.UserHomeDir() // without one, the folder is relative
	base := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	cmd.Flags().StringVar(into, "data-dir", filepath.Join(base, "saltgate"), usage)
}
