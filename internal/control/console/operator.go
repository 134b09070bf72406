package console

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/access"
	"saltgate/internal/domain/answers"
	"saltgate/internal/domain/autoscale"
	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
	gate "saltgate/internal/domain/report"
	"saltgate/internal/store"
)

func (c *console) operatorPages(mux *http.ServeMux) {
	c.page(mux, "/{$}", "overview", "Overview", overview)
	c.page(mux, "/revenue", "revenue", "Revenue and margin", func(v *view) data {
		engines := list[store.EngineTime](v, fmt.Sprint("/v1/engine-time?days=", v.Days()))
		return data{"Report": fleetReport(v, engines), "Parked": list[store.ParkedRecord](v, "/v1/parked-records?limit=20")}
	})
	c.page(mux, "/models", "models", "Models", func(v *view) data {
		return data{"Models": list[api.ModelStatus](v, "/v1/models"), "Approvals": list[store.Approval](v, "/v1/approvals"), "Adapters": list[api.AdapterStatus](v, "/v1/adapters")}
	})
	c.page(mux, "/models/{name}", "model", "", model)
	c.page(mux, "/pools", "pools", "Pools", func(v *view) data { return data{"Pools": pools(v)} })
	c.page(mux, "/pools/{name}", "pool", "", onePool)
	c.page(mux, "/tenants", "tenants", "Tenants", func(v *view) data { return data{"Tenants": paged[store.Account](v, "/v1/tenants")} })
	c.page(mux, "/requests", "request", "Find a request", request)
	c.page(mux, "/events", "events", "Audit log", func(v *view) data { return data{"Events": paged[store.Event](v, "/v1/events")} })
	c.page(mux, "/users", "users", "Users", func(v *view) data { return data{"Users": paged[access.Principal](v, "/v1/users")} })
	c.page(mux, "/sessions", "sessions", "Sessions", func(v *view) data { return data{"Sessions": paged[access.Session](v, "/v1/sessions")} })
	c.page(mux, "/webhooks", "webhooks", "Webhooks", func(v *view) data {
		hooks, deliveries := list[store.Webhook](v, "/v1/webhooks"), map[string][]store.Delivery{}
		for _, hook := range hooks {
			deliveries[hook.ID] = list[store.Delivery](v, api.Path("/v1/webhooks/%s/deliveries", hook.ID)+"?limit=10")
		}
		return data{"Webhooks": hooks, "Deliveries": deliveries}
	})
}

func fleetReport(v *view, engines []store.EngineTime) *report {
	return newReport(list[store.Activity](v, fmt.Sprint("/v1/activity?days=", v.Days())), engines, v.Days(), "Revenue, "+v.Currency)
}

// poolRow is a pool with its replicas counted.
type poolRow struct {
	api.PoolStatus
	Serving, Ready, Leaking, Wrong int
	State                          string
}

func rowOf(p api.PoolStatus) poolRow {
	row := poolRow{PoolStatus: p}
	for _, replica := range p.Replicas {
		if replica.Serves() {
			row.Serving++
		}
		if replica.State == pool.Ready {
			row.Ready++
		}
		if replica.Isolation == isolation.Leaking {
			row.Leaking++
		}
		if replica.Answers == answers.Wrong {
			row.Wrong++
		}
	}
	switch known := (pool.Pool{Spec: p.Spec, Replicas: p.Replicas, Message: p.Message}); {
	case row.Leaking > 0:
		row.State = "leaking"
	case row.Wrong > 0:
		row.State = "wrong answers"
	case row.Serving > 0:
		row.State = "serving"
	case known.Asleep():
		row.State = "asleep"
	case known.Starting():
		row.State = "starting"
	default:
		row.State = "down"
	}
	return row
}

func pools(v *view) (rows []poolRow) {
	for _, p := range list[api.PoolStatus](v, "/v1/pools") {
		rows = append(rows, rowOf(p))
	}
	return rows
}

func overview(v *view) data {
	rows, all := pools(v), poolRow{}
	for _, row := range rows {
		all.Serving, all.Ready, all.Leaking = all.Serving+row.Serving, all.Ready+row.Ready, all.Leaking+row.Leaking
		all.Wrong += row.Wrong
	}
	return data{"Report": fleetReport(v, nil), "Pools": rows, "Replicas": all, "Approvals": list[store.Approval](v, "/v1/approvals")}
}

func model(v *view) data {
	v.Title = v.request.PathValue("name")
	path := api.Path("/v1/models/%s", v.Title)
	d := data{
		"API": path, "Model": get[api.ModelStatus](v, path),
		"Revisions": list[store.RevisionSummary](v, path+"/revisions"), "Prices": list[store.PriceRecord](v, path+"/prices"),
		"Pools": slices.DeleteFunc(pools(v), func(p poolRow) bool { return p.Model != v.Title }),
	}
	if v.err != nil {
		return d
	}
	reports, curves := get[api.GateStatus](v, path+"/gate").Reports, map[string][]chart{}
	if statusOf(v.err, 0) == http.StatusUnprocessableEntity {
		d["NoGate"], v.err = sentence(v.err), nil
	}
	for _, r := range reports {
		for _, check := range r.Checks {
			if check.Sweep != nil {
				curves[r.Pool] = capacityCurves(check.Sweep)
			}
		}
	}
	d["Reports"], d["Curves"] = reports, curves
	return d
}

func capacityCurves(sweep *gate.Sweep) []chart {
	plot := func(title string, value func(gate.Step) float64) chart {
		var columns []column
		for _, step := range sweep.Steps {
			values := []float64{value(step), 0}
			if !step.Within {
				slices.Reverse(values)
			}
			columns = append(columns, column{fmt.Sprint(step.Concurrency, " at once"), values})
		}
		return newChart(title, []string{"within the objective", "outside it"}, columns, func(n float64) string { return short(int64(n)) })
	}
	return []chart{
		plot("Tokens a second", func(s gate.Step) float64 { return s.TokensPerSecond }),
		plot("First token, 90th percentile, ms", func(s gate.Step) float64 { return s.FirstTokenMs }),
	}
}

func onePool(v *view) data {
	v.Title = v.request.PathValue("name")
	path := api.Path("/v1/pools/%s", v.Title)
	status, decisions := get[api.PoolStatus](v, path), list[autoscale.Record](v, path+"/decisions?limit=60")
	var columns []column
	for _, d := range slices.Backward(decisions) {
		columns = append(columns, column{when(d.At), []float64{float64(d.Replicas)}})
	}
	return data{
		"API": path, "Pool": rowOf(status), "Promised": status.Spec.Promised(), "Decisions": decisions[:min(len(decisions), 15)],
		"Sizes":  newChart("Replicas at each of the latest decisions", nil, columns, func(n float64) string { return short(int64(n)) }),
		"Probes": list[isolation.Evidence](v, path+"/probes?limit=10"),
	}
}

func request(v *view) data {
	id := strings.TrimSpace(v.Query.Get("id"))
	if id == "" {
		return nil
	}
	record := get[store.UsageRecord](v, api.Path("/v1/requests/%s", id))
	if status := statusOf(v.err, 0); status == http.StatusNotFound || status == http.StatusUnprocessableEntity {
		message := sentence(v.err)
		v.err = nil
		return data{"Message": message}
	}
	return data{"Request": &record}
}
