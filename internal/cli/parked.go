package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

var parkedColumns = []column[store.ParkedRecord]{
	{"id", func(p store.ParkedRecord) any { return p.ID }},
	{"tenant", func(p store.ParkedRecord) any { return p.TenantID }},
	{"outcome", func(p store.ParkedRecord) any { return p.Outcome }},
	{"cost", func(p store.ParkedRecord) any { return p.Cost }},
	{"reason", func(p store.ParkedRecord) any { return p.Reason }},
}

func parkedCommand() *cobra.Command {
	list := remote("list", "List parked records, with the reason for each", "saltgate parked list",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return printList(cmd, api.Items[store.ParkedRecord](cmd.Context(), control, "/v1/parked-records", nil, 0), parkedColumns)
		})

	var note api.Note
	dismiss := remote("dismiss ID", "Give up a record that can never be billed", "saltgate parked dismiss 01a2aca2-26db-7639-86fa-d62c6b01d669",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/parked-records/%s/dismiss", args...), note, parkedColumns)
		})
	dismiss.Flags().StringVar(&note.Reason, "reason", "", "a note for the event log")

	return group("parked", "Manage usage records that the ledger has refused", list, dismiss)
}
