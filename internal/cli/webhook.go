package cli

import (
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/control/webhook"
	"saltgate/internal/store"
)

func webhookCommand() *cobra.Command {
	columns := []column[store.Webhook]{
		{"id", func(w store.Webhook) any { return w.ID }},
		{"url", func(w store.Webhook) any { return w.URL }},
		{"events", func(w store.Webhook) any { return w.Events }},
		{"low_balance", func(w store.Webhook) any { return w.LowBalance }},
	}
	var hook api.NewWebhook
	create := remote("create URL", "Have an address told of events, and print the secret of their signatures once", "saltgate webhook create https://billing.example.com/saltgate --low-balance 20",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			hook.URL = args[0]
			return callAndPrint(cmd, control, http.MethodPost, "/v1/webhooks", hook, []column[api.CreatedWebhook]{
				{"id", func(w api.CreatedWebhook) any { return w.ID }},
				{"secret", func(w api.CreatedWebhook) any { return w.Secret }},
			})
		})
	create.Flags().StringSliceVar(&hook.Events, "events", nil, "some of "+strings.Join(webhook.Events, ", ")+" (default: all)")
	optionalFlag(create, &hook.LowBalance, "low-balance", "amount", "the balance below which balance.low is sent (default: 5)", parseCap)

	list := remote("list", "List webhooks", "saltgate webhook list", func(cmd *cobra.Command, control api.Client, _ []string) error {
		return listAndPrint(cmd, control, "/v1/webhooks", columns)
	})
	remove := remote("delete ID", "Delete a webhook, and what has yet to reach it", "saltgate webhook delete wh_3k7wq2m5xh4bdz6a", func(cmd *cobra.Command, control api.Client, args []string) error {
		return callAndPrint(cmd, control, http.MethodDelete, api.Path("/v1/webhooks/%s", args...), nil, columns)
	})
	deliveries := remote("deliveries ID", "List a webhook's events, newest first", "saltgate webhook deliveries wh_3k7wq2m5xh4bdz6a", func(cmd *cobra.Command, control api.Client, args []string) error {
		return listAndPrint(cmd, control, api.Path("/v1/webhooks/%s/deliveries", args...), []column[store.Delivery]{
			{"created_at", func(d store.Delivery) any { return d.CreatedAt }},
			{"type", func(d store.Delivery) any { return d.Type }},
			{"attempts", func(d store.Delivery) any { return d.Attempts }},
			{"delivered_at", func(d store.Delivery) any { return d.DeliveredAt }},
			{"failure", func(d store.Delivery) any { return d.Failure }},
		})
	})
	return group("webhook", "Tell other systems of low balances, budgets, arrears and failed canaries", create, list, deliveries, remove)
}
