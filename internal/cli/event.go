package cli

import (
	"net/url"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

func eventCommand() *cobra.Command {
	var action string
	var limit uint32
	list := remote("list", "List who changed what, newest first", "saltgate event list --action secret",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			events := api.Items[store.Event](cmd.Context(), control, "/v1/events", url.Values{"action": {action}}, int(limit))
			return printList(cmd, events, []column[store.Event]{
				{"at", func(e store.Event) any { return e.At }},
				{"actor", func(e store.Event) any { return e.Actor }},
				{"action", func(e store.Event) any { return e.Action }},
				{"subject", func(e store.Event) any { return e.Subject }},
			})
		})
	list.Flags().StringVar(&action, "action", "", "only actions that start with this")
	list.Flags().Uint32Var(&limit, "limit", 100, "the most rows; 0 means all")
	return group("event", "Read the append-only log of changes", list)
}
