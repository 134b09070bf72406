package cli

import (
	"net/http"
	"net/url"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

var debtColumns = []column[store.Debt]{
	{"id", func(d store.Debt) any { return d.ID }},
	{"tenant", func(d store.Debt) any { return d.TenantID }},
	{"state", func(d store.Debt) any { return d.State }},
	{"amount", func(d store.Debt) any { return d.Amount }},
	{"owed", func(d store.Debt) any { return d.Owed }},
	{"created_at", func(d store.Debt) any { return d.CreatedAt }},
}

func arrearsCommand() *cobra.Command {
	var tenantID string
	list := remote("list", "List arrears in every state, oldest first", "saltgate arrears list --tenant acme",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return printList(cmd, api.Items[store.Debt](cmd.Context(), control, "/v1/arrears", url.Values{"tenant": {tenantID}}, 0), debtColumns)
		})
	list.Flags().StringVar(&tenantID, "tenant", "", "only this tenant's")

	var note api.Note
	writeOff := remote("write-off ID", "Forgive what is still owed of one request", "saltgate arrears write-off 01a2aca2-26db-7639-86fa-d62c6b01d669",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/arrears/%s/write-off", args...), note, debtColumns)
		})
	writeOff.Flags().StringVar(&note.Reason, "reason", "", "a note for the ledger")

	return group("arrears", "Manage charges that a balance could not cover", list, writeOff)
}
