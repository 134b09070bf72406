package cli

import (
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/infer"
	"saltgate/internal/store"
)

var tenantColumns = []column[store.Account]{
	{"id", func(a store.Account) any { return a.ID }},
	{"tier", func(a store.Account) any { return a.Tier }},
	{"balance", func(a store.Account) any { return a.Balance }},
	{"held", func(a store.Account) any { return a.Held }},
	{"arrears", func(a store.Account) any { return a.Arrears }},
	{"streams", func(a store.Account) any { return a.Streams }},
	{"month_spent", func(a store.Account) any { return a.MonthSpent }},
	{"suspended", func(a store.Account) any { return a.Suspended }},
}

var tenantDetails = slices.Concat(tenantColumns, []column[store.Account]{
	{"monthly_budget", func(a store.Account) any { return unlessZero(a.MonthlyBudget) }},
	{"rpm", func(a store.Account) any { return unlessZero(a.RPM) }},
	{"tpm", func(a store.Account) any { return unlessZero(a.TPM) }},
	{"max_streams", func(a store.Account) any { return unlessZero(a.MaxStreams) }},
	{"max_n", func(a store.Account) any { return unlessZero(a.MaxN) }},
	{"max_context", func(a store.Account) any { return unlessZero(a.MaxContext) }},
	{"weight", func(a store.Account) any { return a.Weight }},
	{"postpaid", func(a store.Account) any { return a.Postpaid }},
	{"padding", func(a store.Account) any { return a.Padding }},
	{"prefer_429", func(a store.Account) any { return a.Prefer429 }},
	{"batch", func(a store.Account) any { return a.Batch }},
})

func tenantFlags(cmd *cobra.Command, s *api.TenantSettings) {
	optionalFlag(cmd, &s.Tier, "tier", "string", "shared, reserved or dedicated", func(text string) (string, error) { return text, nil })
	optionalFlag(cmd, &s.RPM, "rpm", "int", "requests a minute; 0 means no cap", parseCount)
	optionalFlag(cmd, &s.TPM, "tpm", "int", "tokens a minute; 0 means no cap", parseCount)
	optionalFlag(cmd, &s.MaxStreams, "max-streams", "int", "requests at once; 0 means no cap", parseCount)
	optionalFlag(cmd, &s.MaxN, "max-n", "int", "choices in one request; 0 means no cap", parseCount)
	optionalFlag(cmd, &s.MaxContext, "max-context", "int", "tokens of one prompt plus its output; 0 means no cap", parseCount)
	optionalFlag(cmd, &s.MonthlyBudget, "monthly-budget", "amount", "spend in a UTC month; 0 means no cap", parseCap)
	optionalFlag(cmd, &s.Weight, "weight", "int", "share of a busy pool, against others of the tier", parseCount)
	optionalFlag(cmd, &s.Postpaid, "postpaid", "bool", "charge to an invoice instead of a balance", strconv.ParseBool)
	optionalFlag(cmd, &s.Padding, "padding", "level", "hide tokens from the network: off, size (frames of fixed sizes) or clock (and at fixed times)", parsePadding)
	cmd.Flags().Lookup("padding").NoOptDefVal = string(infer.SizePadding)
	optionalFlag(cmd, &s.Prefer429, "prefer-429", "bool", "answer 429 instead of 503 when a pool is saturated", strconv.ParseBool)
	optionalFlag(cmd, &s.Batch, "batch", "bool", "allow batches (stored; no effect in this release)", strconv.ParseBool)
}

func parsePadding(text string) (infer.Padding, error) {
	if on, err := strconv.ParseBool(text); err == nil {
		return map[bool]infer.Padding{false: infer.NoPadding, true: infer.SizePadding}[on], nil
	}
	if !slices.Contains(infer.Paddings, infer.Padding(text)) {
		return "", errors.New("write off, size or clock")
	}
	return infer.Padding(text), nil
}

func tenantCommand() *cobra.Command {
	var settings api.TenantSettings
	create := remote("create ID", "Make a tenant", "saltgate tenant create acme --rpm 600 --monthly-budget 250",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPost, "/v1/tenants", api.NewTenant{ID: args[0], TenantSettings: settings}, tenantDetails)
		})
	tenantFlags(create, &settings)

	change := func(settings *api.TenantSettings) func(*cobra.Command, api.Client, []string) error {
		return func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPatch, api.Path("/v1/tenants/%s", args...), settings, tenantDetails)
		}
	}
	update := remote("update ID", "Change the settings that are given, and leave the others", "saltgate tenant update acme --max-streams 8", change(&settings))
	tenantFlags(update, &settings)

	return group("tenant", "Manage tenants", create, update,
		remote("suspend ID", "Refuse a tenant's requests", "saltgate tenant suspend acme", change(&api.TenantSettings{Suspended: new(true)})),
		remote("resume ID", "Serve a suspended tenant again", "saltgate tenant resume acme", change(&api.TenantSettings{Suspended: new(false)})),
		remote("show ID", "Show a tenant's settings and money", "saltgate tenant show acme",
			func(cmd *cobra.Command, control api.Client, args []string) error {
				return callAndPrint(cmd, control, http.MethodGet, api.Path("/v1/tenants/%s", args...), nil, tenantDetails)
			}),
		remote("list", "List tenants", "saltgate tenant list",
			func(cmd *cobra.Command, control api.Client, _ []string) error {
				return listAndPrint(cmd, control, "/v1/tenants", tenantColumns)
			}),
	)
}
