package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
)

func adapterCommand() *cobra.Command {
	list := remote("list", "List adapters, with the number of replicas that serve each", "saltgate adapter list",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return listAndPrint(cmd, control, "/v1/adapters", []column[api.AdapterStatus]{
				{"owner", func(a api.AdapterStatus) any { return a.Owner }},
				{"name", func(a api.AdapterStatus) any { return a.Name }},
				{"model", func(a api.AdapterStatus) any { return a.Model }},
				{"replicas", func(a api.AdapterStatus) any { return len(a.Replicas) }},
				{"message", func(a api.AdapterStatus) any { return a.Message }},
			})
		})

	remove := remote("delete OWNER NAME", "Delete a tenant's adapter", "saltgate adapter delete acme support-tone",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodDelete, api.Path("/v1/tenants/%s/adapters/%s", args...), nil,
				[]column[api.Deleted]{{"deleted", func(d api.Deleted) any { return d.Name }}})
		})

	return group("adapter", "Manage tenants' LoRA adapters, which saltgate apply adds", list, remove)
}
