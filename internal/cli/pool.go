package cli

import (
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/autoscale"
	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
)

var poolColumns = []column[api.PoolStatus]{
	{"name", func(p api.PoolStatus) any { return p.Name }},
	{"model", func(p api.PoolStatus) any { return p.Model }},
	{"revision", func(p api.PoolStatus) any { return p.Revision }},
	{"tier", func(p api.PoolStatus) any { return p.Spec.Tier }},
	{"engine", func(p api.PoolStatus) any { return p.Spec.Engine.Kind }},
	{"serving", func(p api.PoolStatus) any {
		serving := 0
		for _, replica := range p.Replicas {
			if replica.Serves() {
				serving++
			}
		}
		if p.Spec.Replicas != nil && len(p.Replicas) == 0 && p.Spec.Replicas.Min+p.Scaling.Replicas == 0 {
			return "asleep"
		}
		return fmt.Sprintf("%d/%d", serving, len(p.Replicas))
	}},
	{"message", func(p api.PoolStatus) any { return p.Message }},
}

var replicaColumns = []column[pool.Replica]{
	{"replica", func(r pool.Replica) any { return r.ID }},
	{"address", func(r pool.Replica) any { return r.Address }},
	{"state", func(r pool.Replica) any { return r.State }},
	{"isolation", func(r pool.Replica) any { return r.Isolation }},
	{"answers", func(r pool.Replica) any { return r.Answers }},
	{"message", func(r pool.Replica) any { return r.Message }},
}

func poolCommand() *cobra.Command {
	list := remote("list", "List pools", "saltgate pool list",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return listAndPrint(cmd, control, "/v1/pools", poolColumns)
		})

	show := remote("show NAME", "Show a pool and its replicas", "saltgate pool show small-shared",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			status, err := api.Call[api.PoolStatus](cmd.Context(), control, http.MethodGet, api.Path("/v1/pools/%s", args...), nil)
			if err != nil {
				return err
			}
			if err := printOne(cmd, status, poolColumns); err != nil || wants(cmd, "json") {
				return err
			}
			if d := status.Decision; d != nil {
				fmt.Fprintf(cmd.OutOrStdout(), "\nSince %s, %s.\n", d.At.Local().Format(time.DateTime), d.Reason)
			}
			fmt.Fprintln(cmd.OutOrStdout())
			return printList(cmd, each(status.Replicas), replicaColumns)
		})

	remove := remote("delete NAME", "Delete a pool; engines that Saltgate started finish their streams and stop", "saltgate pool delete small-shared",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodDelete, api.Path("/v1/pools/%s", args...), nil,
				[]column[api.PoolStatus]{{"deleted", func(p api.PoolStatus) any { return p.Name }}})
		})

	probes := remote("probes NAME", "List the latest isolation probes of a pool's replicas; --json has their counts", "saltgate pool probes small-shared",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return listAndPrint(cmd, control, api.Path("/v1/pools/%s/probes", args...), []column[isolation.Evidence]{
				{"at", func(e isolation.Evidence) any { return e.At }},
				{"replica", func(e isolation.Evidence) any { return e.Replica }},
				{"verdict", func(e isolation.Evidence) any { return e.Verdict }},
				{"doubt", func(e isolation.Evidence) any { return e.Doubt }},
			})
		})

	probe := remote("probe NAME", "Probe the isolation and the answers of a pool's ready replicas now",
		"saltgate pool probe small-shared",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			probed, err := api.Call[api.List[pool.Replica]](cmd.Context(), control, http.MethodPost, api.Path("/v1/pools/%s/probes", args...), nil)
			if err != nil {
				return err
			}
			return printList(cmd, each(probed.Items), replicaColumns)
		})

	decisions := remote("decisions NAME", "List the latest decisions on a pool's size; --json has their inputs", "saltgate pool decisions small-shared",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return listAndPrint(cmd, control, api.Path("/v1/pools/%s/decisions", args...), []column[autoscale.Record]{
				{"at", func(r autoscale.Record) any { return r.At }},
				{"replicas", func(r autoscale.Record) any { return r.Replicas }},
				{"reason", func(r autoscale.Record) any { return r.Reason }},
			})
		})

	return group("pool", "Manage the engines that serve models", list, show, decisions, probe, probes, remove)
}
