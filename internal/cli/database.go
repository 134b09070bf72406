package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/store"
)

const databaseRetry = 500 * time.Millisecond

// databaseWaitFlag is for a process that starts together with its database, as on a cluster.
func databaseWaitFlag(cmd *cobra.Command, into *time.Duration) {
	durationFlag(cmd, into, 0, "database-wait", "how long to keep trying at the start, while Postgres is not up or not migrated")
}

// keepTrying returns the last error of try once wait is over.
func keepTrying(ctx context.Context, cmd *cobra.Command, wait time.Duration, try func() error) error {
	for deadline, told := time.Now().Add(wait), false; ; told = true {
		err := try()
		if err == nil || errors.Is(err, store.ErrSchemaTooNew) || !time.Now().Before(deadline) {
			return err
		}
		if !told {
			cmd.PrintErrf("waiting up to %s for the database: %v\n", wait, err)
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(databaseRetry):
		}
	}
}

func awaitDatabase(ctx context.Context, cmd *cobra.Command, wait time.Duration, url string) error {
	if wait == 0 {
		return nil
	}
	return keepTrying(ctx, cmd, wait, func() error {
		db, err := store.Open(ctx, url)
		if err == nil {
			db.Close()
		}
		return err
	})
}
