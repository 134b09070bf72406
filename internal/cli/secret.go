package cli

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

func secretCommand() *cobra.Command {
	call := func(cmd *cobra.Command, control api.Client, method, path string, body any) error {
		secrets, err := api.Call[store.Secrets](cmd.Context(), control, method, path, body)
		if err != nil {
			return err
		}
		err = printOne(cmd, secrets, []column[store.Secrets]{{"in use", func(s store.Secrets) any { return s.InUse }}})
		if err != nil || wants(cmd, "json") {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout())
		return printList(cmd, each(secrets.Gateways), []column[store.SecretLoad]{
			{"gateway", func(g store.SecretLoad) any { return g.Host }},
			{"pid", func(g store.SecretLoad) any { return g.PID }},
			{"holds", func(g store.SecretLoad) any { return g.Fingerprints }},
		})
	}
	show := remote("show", "Show the fingerprint of the secret in use, and those that each gateway holds", "saltgate secret show",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return call(cmd, control, http.MethodGet, "/v1/secret", nil)
		})

	var rotation api.SecretRotation
	rotate := remote("rotate", "Switch every gateway to its --next-master-secret-file, which empties every prompt cache", "saltgate secret rotate",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return call(cmd, control, http.MethodPost, "/v1/secret/rotate", rotation)
		})
	rotate.Flags().BoolVar(&rotation.Lost, "lost", false, "the secret is gone and no gateway runs: let the next one to start bring a new one")
	return group("secret", "Manage the master secret, from which every salt is derived", show, rotate)
}
