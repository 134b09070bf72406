package cli

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

var approvalColumns = []column[store.Approval]{
	{"id", func(a store.Approval) any { return a.ID }},
	{"kind", func(a store.Approval) any { return a.Kind }},
	{"state", func(a store.Approval) any { return a.State }},
	{"requested by", func(a store.Approval) any { return a.RequestedBy }},
	{"change", func(a store.Approval) any { return a.Summary }},
}

func approvalCommand() *cobra.Command {
	var all bool
	list := remote("list", "List the changes that wait for a second administrator", "saltgate approval list",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return printList(cmd, api.Items[store.Approval](cmd.Context(), control, "/v1/approvals", url.Values{"all": {strconv.FormatBool(all)}}, 0), approvalColumns)
		})
	list.Flags().BoolVar(&all, "all", false, "also those that no longer wait")

	decide := func(verb, short string) *cobra.Command {
		return remote(verb+" ID", short, "saltgate approval "+verb+" 7", func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/approvals/%s/"+verb, args...), nil, approvalColumns)
		})
	}
	return group("approval", "Review price changes and promotions", list,
		decide("approve", "Approve another administrator's change, which then takes effect"), decide("reject", "Turn a change down, or withdraw your own"))
}
