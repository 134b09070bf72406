package cli

import (
	"fmt"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"saltgate/api/v1alpha1"
	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

func revisionsCommand() *cobra.Command {
	return remote("revisions NAME", "List a model's revisions, newest first", "saltgate model revisions acme/small",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return listAndPrint(cmd, control, api.Path("/v1/models/%s/revisions", args...), []column[store.RevisionSummary]{
				{"revision", func(r store.RevisionSummary) any { return r.Number }},
				{"created", func(r store.RevisionSummary) any { return r.CreatedAt }},
				{"commit", func(r store.RevisionSummary) any { return r.Commit }},
				{"files", func(r store.RevisionSummary) any { return r.Files }},
				{"profiles", func(r store.RevisionSummary) any { return r.Profiles }},
				{"license", func(r store.RevisionSummary) any { return r.License }},
			})
		})
}

func pricesCommand() *cobra.Command {
	return remote("prices NAME", "List a model's past and coming prices; --json has every tier's", "saltgate model prices acme/small",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return listAndPrint(cmd, control, api.Path("/v1/models/%s/prices", args...), []column[store.PriceRecord]{
				{"from", func(p store.PriceRecord) any { return p.EffectiveAt }},
				{"input", func(p store.PriceRecord) any { return p.Prices[v1alpha1.TierShared].Input }},
				{"cached", func(p store.PriceRecord) any { return p.Prices[v1alpha1.TierShared].CachedInput }},
				{"output", func(p store.PriceRecord) any { return p.Prices[v1alpha1.TierShared].Output }},
				{"set by", func(p store.PriceRecord) any { return p.Actor }},
				{"set at", func(p store.PriceRecord) any { return p.CreatedAt }},
			})
		})
}

func compareCommand() *cobra.Command {
	since := time.Now().Add(-time.Hour)
	figure := func(format string, value *float64) any {
		if value == nil {
			return ""
		}
		return fmt.Sprintf(format, *value)
	}
	cmd := remote("compare NAME", "Compare how a model's revisions have served tenants", "saltgate model compare acme/small --since 30m",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			query := url.Values{"since": {since.Format(time.RFC3339Nano)}}
			return printList(cmd, api.Items[store.RevisionTraffic](cmd.Context(), control, api.Path("/v1/models/%s/comparison", args...), query, 0),
				[]column[store.RevisionTraffic]{
					{"revision", func(r store.RevisionTraffic) any { return r.Revision }},
					{"requests", func(r store.RevisionTraffic) any { return r.Requests }},
					{"failed", func(r store.RevisionTraffic) any { return r.Failed }},
					{"first token p50", func(r store.RevisionTraffic) any { return figure("%.0f ms", r.FirstTokenP50) }},
					{"p95", func(r store.RevisionTraffic) any { return figure("%.0f ms", r.FirstTokenP95) }},
					{"per token p50", func(r store.RevisionTraffic) any { return figure("%.1f ms", r.PerTokenP50) }},
					{"output tokens", func(r store.RevisionTraffic) any { return figure("%.0f", r.CompletionTokens) }},
					{"cached", func(r store.RevisionTraffic) any { return figure("%.2f", r.CachedShare) }},
				})
		})
	cmd.Flags().Var(&parsed[time.Time]{into: &since, kind: "time", text: "1h", parse: parseMoment(-1)}, "since", "a time, a date or a distance")
	return cmd
}
