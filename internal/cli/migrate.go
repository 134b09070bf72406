package cli

import (
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/store"
)

func migrateCommand() *cobra.Command {
	type migrated struct {
		Version int64 `json:"version"`
		Applied int   `json:"applied"`
	}
	var databaseURL string
	var wait time.Duration
	cmd := command("migrate", "Bring the database's schema forward", "saltgate migrate --database-url postgres://db/saltgate",
		func(cmd *cobra.Command, _ []string) error {
			var result migrated
			err := keepTrying(cmd.Context(), cmd, wait, func() (err error) {
				result.Version, result.Applied, err = store.Migrate(cmd.Context(), databaseURL)
				return err
			})
			if err != nil {
				return err
			}
			return printOne(cmd, result, []column[migrated]{
				{"schema version", func(m migrated) any { return m.Version }},
				{"steps applied", func(m migrated) any { return m.Applied }},
			})
		})
	databaseFlag(cmd, &databaseURL)
	databaseWaitFlag(cmd, &wait)
	return cmd
}
