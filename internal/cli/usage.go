package cli

import (
	"errors"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

// tableRowsByDefault keeps a table on a screen or two. An export is never cut short unasked.
const tableRowsByDefault = 50

var usageColumns = []column[store.UsageRecord]{
	{"id", func(u store.UsageRecord) any { return u.ID }},
	{"created_at", func(u store.UsageRecord) any { return u.CreatedAt }},
	{"model", func(u store.UsageRecord) any { return u.Model }},
	{"key_id", func(u store.UsageRecord) any { return u.KeyID }},
	{"prompt_tokens", func(u store.UsageRecord) any { return u.PromptTokens }},
	{"cached_tokens", func(u store.UsageRecord) any { return u.CachedTokens }},
	{"completion_tokens", func(u store.UsageRecord) any { return u.CompletionTokens }},
	{"cost", func(u store.UsageRecord) any { return u.Cost }},
	{"refunded", func(u store.UsageRecord) any { return u.Refunded }},
	{"outcome", func(u store.UsageRecord) any { return u.Outcome }},
	{"estimated", func(u store.UsageRecord) any { return u.Estimated }},
}

func usageCommand() *cobra.Command {
	var tenantID string
	var since *time.Time
	var limit *int64
	list := remote("list", "List a tenant's requests, newest first", "saltgate usage list --tenant acme --since 24h --csv",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			query, most := url.Values{}, 0
			switch {
			case tenantID == "":
				return wrongCall{errors.New("--tenant is empty")}
			case wants(cmd, "json") && wants(cmd, "csv"):
				return wrongCall{errors.New("choose one of --json and --csv")}
			case limit != nil:
				most = int(*limit)
			case !wants(cmd, "json") && !wants(cmd, "csv"):
				most = tableRowsByDefault
			}
			if since != nil {
				query.Set("since", since.Format(time.RFC3339Nano))
			}
			path := api.Path("/v1/tenants/%s/usage", tenantID)
			return printList(cmd, api.Items[store.UsageRecord](cmd.Context(), control, path, query, most), usageColumns)
		})
	list.Flags().StringVar(&tenantID, "tenant", "", "whose requests (required)")
	_ = list.MarkFlagRequired("tenant") // declared just above
	optionalFlag(list, &since, "since", "time", "a time, a UTC date, or a duration before now such as 24h", parseMoment(-1))
	optionalFlag(list, &limit, "limit", "int", "the most rows; 0 means all (default: 50 in a table, all in JSON and CSV)", parseCount)
	list.Flags().Bool("csv", false, "print CSV")
	return group("usage", "Read the record of requests", list)
}
