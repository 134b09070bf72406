package cli

import (
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/access"
)

func userCommand() *cobra.Command {
	var user api.NewUser
	create := remote("create NAME", "Give somebody a token for the console and the management API, and print it once", "saltgate user create acme-finance --role owner --tenant acme",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			user.Name = args[0]
			return callAndPrint(cmd, control, http.MethodPost, "/v1/users", user, []column[api.CreatedUser]{
				{"name", func(u api.CreatedUser) any { return u.Name }},
				{"token", func(u api.CreatedUser) any { return u.Token }},
			})
		})
	create.Flags().StringVar((*string)(&user.Role), "role", "", "operator (reads everything), or a tenant's owner or member (required)")
	_ = create.MarkFlagRequired("role") // declared just above
	create.Flags().StringVar(&user.Tenant, "tenant", "", "of an owner or a member")

	list := remote("list", "List the holders of tokens, administrators too", "saltgate user list", func(cmd *cobra.Command, control api.Client, _ []string) error {
		return listAndPrint(cmd, control, "/v1/users", []column[access.Principal]{
			{"name", func(u access.Principal) any { return u.Name }},
			{"role", func(u access.Principal) any { return u.Role }},
			{"tenant", func(u access.Principal) any { return u.Tenant }},
		})
	})

	remove := remote("delete NAME", "End a user's token and sessions", "saltgate user delete acme-finance", func(cmd *cobra.Command, control api.Client, args []string) error {
		return callAndPrint(cmd, control, http.MethodDelete, api.Path("/v1/users/%s", args...), nil,
			[]column[api.Deleted]{{"deleted", func(d api.Deleted) any { return d.Name }}})
	})
	return group("user", "Manage who may use the console and the management API", create, list, remove)
}

func sessionCommand() *cobra.Command {
	columns := []column[access.Session]{
		{"id", func(s access.Session) any { return s.ID }},
		{"name", func(s access.Session) any { return s.Name }},
		{"role", func(s access.Session) any { return s.Role }},
		{"tenant", func(s access.Session) any { return s.Tenant }},
		{"source", func(s access.Session) any { return s.Source }},
		{"expires_at", func(s access.Session) any { return s.ExpiresAt }},
	}
	list := remote("list", "List who is signed in to the console", "saltgate session list", func(cmd *cobra.Command, control api.Client, _ []string) error {
		return listAndPrint(cmd, control, "/v1/sessions", columns)
	})
	revoke := remote("revoke ID", "Sign somebody out", "saltgate session revoke ses_3k7wq2m5xh4bdz6a", func(cmd *cobra.Command, control api.Client, args []string) error {
		return callAndPrint(cmd, control, http.MethodDelete, api.Path("/v1/sessions/%s", args...), nil, columns)
	})
	return group("session", "Manage sign-ins to the console", list, revoke)
}
