package cli

import (
	"github.com/spf13/cobra"

	"saltgate/internal/store"
)

func migrateCommand() *cobra.Command {
	type migrated struct {
		Version int64 `json:"version"`
		Applied int   `json:"applied"`
	}
	var databaseURL string
	cmd := command("migrate", "Bring the database's schema forward", "saltgate migrate --database-url postgres://db/saltgate",
		func(cmd *cobra.Command, _ []string) error {
			version, applied, err := store.Migrate(cmd.Context(), databaseURL)
			if err != nil {
				return err
			}
			return printOne(cmd, migrated{version, applied}, []column[migrated]{
				{"schema version", func(m migrated) any { return m.Version }},
				{"steps applied", func(m migrated) any { return m.Applied }},
			})
		})
	databaseFlag(cmd, &databaseURL)
	return cmd
}
