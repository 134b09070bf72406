package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/manage"
)

func adapterCommand() *cobra.Command {
	list := remote("list", "List adapters, with the number of replicas that serve each", "saltgate adapter list",
		func(cmd *cobra.Command, control manage.Client, _ []string) error {
			return listAndPrint(cmd, control, "/v1/adapters", []column[manage.AdapterStatus]{
				{"owner", func(a manage.AdapterStatus) any { return a.Owner }},
				{"name", func(a manage.AdapterStatus) any { return a.Name }},
				{"model", func(a manage.AdapterStatus) any { return a.Model }},
				{"replicas", func(a manage.AdapterStatus) any { return len(a.Replicas) }},
				{"message", func(a manage.AdapterStatus) any { return a.Message }},
			})
		})

	remove := remote("delete OWNER NAME", "Delete a tenant's adapter", "saltgate adapter delete acme support-tone",
		func(cmd *cobra.Command, control manage.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodDelete, manage.Path("/v1/tenants/%s/adapters/%s", args...), nil,
				[]column[manage.Deleted]{{"deleted", func(d manage.Deleted) any { return d.Name }}})
		})

	return group("adapter", "Manage tenants' LoRA adapters, which saltgate apply adds", list, remove)
}
