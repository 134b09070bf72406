package console

import (
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/catalog"
	"saltgate/internal/control/api"
	"saltgate/internal/domain/access"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/sheet"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/store"
)

func (c *console) tenantPages(mux *http.ServeMux) {
	const at = "/t/{tenant}"
	models := func(v *view) []api.TenantModel { return list[api.TenantModel](v, v.API()+"/models") }
	c.page(mux, at, "usage", "Usage", usage)
	c.page(mux, at+"/requests", "requests", "Requests", func(v *view) data { return data{"Requests": paged[store.UsageRecord](v, v.API()+"/usage")} })
	c.page(mux, at+"/batches", "batches", "Batches", func(v *view) data { return data{"Batches": paged[api.BatchStatus](v, v.API()+"/batches")} })
	c.page(mux, at+"/models", "catalogue", "Models", func(v *view) data { return data{"Models": models(v)} })
	c.page(mux, at+"/playground", "playground", "Playground", func(v *view) data {
		return data{"Models": slices.DeleteFunc(models(v), func(m api.TenantModel) bool { return m.Task != v1alpha1.TaskGenerate })}
	})
	c.page(mux, at+"/keys", "keys", "API keys", func(v *view) data {
		return data{"Keys": paged[tenant.Key](v, v.API()+"/keys", fmt.Sprint("valid=", v.Query.Get("all") != "true")), "Now": time.Now()}
	})
	c.page(mux, at+"/billing", "billing", "Billing", func(v *view) data {
		d := data{"Account": get[store.Account](v, v.API()), "Months": list[string](v, v.API()+"/invoices"), "Entries": paged[store.Entry](v, v.API()+"/entries")}
		if v.Who.RunsFleet() {
			d["Debts"] = slices.DeleteFunc(list[store.Debt](v, "/v1/arrears?limit=1000&tenant="+url.QueryEscape(v.Tenant)), func(d store.Debt) bool { return d.Owed == 0 })
		}
		return d
	})
	c.page(mux, at+"/invoices/{month}", "invoice", "Invoice", func(v *view) data { return data{"Invoice": invoice(v)} })
	c.page(mux, at+"/isolation", "isolation", "Isolation", func(v *view) data { return data{"Models": list[catalog.ModelIsolation](v, v.API()+"/isolation")} })
	c.page(mux, at+"/settings", "settings", "Limits", func(v *view) data { return data{"Account": get[store.Account](v, v.API())} })
	mux.HandleFunc("GET "+at+"/invoices/{month}/csv", c.serve(c.exportSlots, c.exportInvoice))
	mux.HandleFunc("GET "+at+"/requests/csv", c.serve(c.exportSlots, c.exportRequests))
}

func usage(v *view) data {
	activity := fmt.Sprint(v.API(), "/activity?days=", v.Days())
	byKey := list[store.Activity](v, activity+"&by=key")
	d := data{"Report": newReport(list[store.Activity](v, activity), nil, v.Days(), "Spend, "+v.Currency), "Keys": byKey[:min(len(byKey), 20)]}
	if len(byKey) > 0 {
		d["MostSpent"] = int64(byKey[0].Spent)
	}
	if v.Who.Role != access.Member {
		d["Account"] = get[store.Account](v, v.API())
	}
	return d
}

func invoice(v *view) billing.Invoice {
	return get[billing.Invoice](v, v.API()+api.Path("/invoices/%s", v.request.PathValue("month")))
}

func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + ".csv"}))
}

func (c *console) exportInvoice(w http.ResponseWriter, _ *http.Request, v *view) {
	if made := invoice(v); v.err != nil {
		c.fail(w, v)
	} else {
		attach(w, "invoice-"+made.Tenant+"-"+made.Month)
		_ = sheet.WriteAll(w, made.Rows()) // nobody is left to tell
	}
}

// exportRequests writes page after page, so that its memory doesn't grow with the export.
func (c *console) exportRequests(w http.ResponseWriter, r *http.Request, v *view) {
	names := map[string]string{}
	for key, err := range api.Items[tenant.Key](r.Context(), v.client, v.API()+"/keys", nil, 0) {
		if names[key.ID], v.err = key.Name, err; err != nil {
			c.fail(w, v)
			return
		}
	}
	attach(w, "requests-"+v.Tenant)
	since, _ := api.Span{Days: v.Days()}.Start(time.Now())
	rows, number := sheet.NewWriter(w), func(n int64) string { return strconv.FormatInt(n, 10) }
	_ = rows.Row("id", "created_at", "model", "key_id", "key_name", "prompt_tokens", "cached_tokens", "completion_tokens", "cost", "refunded", "outcome", "estimated") // an error stays
	for u, err := range api.Items[store.UsageRecord](r.Context(), v.client, v.API()+"/usage", url.Values{"since": {since.Format(time.RFC3339)}}, 0) {
		if err != nil || rows.Row(u.ID.String(), u.CreatedAt.UTC().Format(time.RFC3339), u.Model, u.KeyID, names[u.KeyID], number(u.PromptTokens), number(u.Cached()),
			number(u.CompletionTokens), u.Cost.String(), u.Refunded.String(), string(u.Outcome), strconv.FormatBool(u.Estimated)) != nil {
			panic(http.ErrAbortHandler) // a file that is cut short must not look whole
		}
	}
	_ = rows.Close() // nobody is left to tell
}
