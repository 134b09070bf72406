package cli

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

var differenceColumns = []column[store.Difference]{
	{"tenant", func(d store.Difference) any { return d.TenantID }},
	{"kind", func(d store.Difference) any { return d.Kind }},
	{"subject", func(d store.Difference) any { return d.Subject }},
	{"field", func(d store.Difference) any { return d.Field }},
	{"stored", func(d store.Difference) any { return d.Stored }},
	{"expected", func(d store.Difference) any { return d.Expected }},
}

func auditCommand() *cobra.Command {
	return remote("audit", "Recompute the books, and fail with each difference if they don't balance", "saltgate audit",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			audit, err := api.Call[store.Audit](cmd.Context(), control, http.MethodGet, "/v1/audit", nil)
			switch {
			case err != nil:
			case wants(cmd, "json"):
				err = printJSON(cmd.OutOrStdout(), audit)
			case audit.Balanced:
				fmt.Fprintf(cmd.OutOrStdout(), "The books balance. Tenants: %d. Requests: %d. Open holds: %d.\n", audit.Tenants, audit.Requests, audit.OpenHolds)
			default:
				err = printList(cmd, each(audit.Differences), differenceColumns)
			}
			if err != nil || audit.Balanced {
				return err
			}
			if audit.ParkedRecords > 0 {
				return fmt.Errorf("the books don't balance (differences: %d), and %d usage records are parked; see saltgate parked list",
					audit.DifferenceCount, audit.ParkedRecords)
			}
			return fmt.Errorf("the books don't balance (differences: %d); find out what wrote to the database besides Saltgate", audit.DifferenceCount)
		})
}
