package cli

import (
	"errors"
	"net/http"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/billing"
	"saltgate/internal/store"
)

var postedColumns = []column[api.Posted]{
	{"tenant", func(p api.Posted) any { return p.TenantID }},
	{"kind", func(p api.Posted) any { return p.Kind }},
	{"amount", func(p api.Posted) any { return p.Amount }},
	{"balance", func(p api.Posted) any { return p.Balance }},
	{"arrears", func(p api.Posted) any { return p.Arrears }},
}

var entryColumns = []column[store.Entry]{
	{"id", func(e store.Entry) any { return e.ID }},
	{"created_at", func(e store.Entry) any { return e.CreatedAt }},
	{"kind", func(e store.Entry) any { return e.Kind }},
	{"amount", func(e store.Entry) any { return e.Amount }},
	{"request", func(e store.Entry) any { return unlessZero(e.RequestID) }},
	{"reason", func(e store.Entry) any { return e.Reason }},
}

func creditCommand() *cobra.Command {
	var posting api.Posting
	add := remote("add TENANT AMOUNT", "Top a balance up; arrears are paid first", "saltgate credit add acme 25 --idempotency-key invoice-1041",
		func(cmd *cobra.Command, control api.Client, args []string) (err error) {
			if posting.Amount, err = billing.ParseAmount(args[1]); err != nil {
				return wrongCall{err}
			}
			if posting.Amount <= 0 {
				return wrongCall{errors.New("AMOUNT must be more than 0")}
			}
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/tenants/%s/credits", args[0]), posting, postedColumns)
		})

	var by *billing.Amount
	correct := remote("correct TENANT", "Mend a balance, in either direction, with an entry that says why", `saltgate credit correct acme --by=-225 --reason "250 was meant to be 25"`,
		func(cmd *cobra.Command, control api.Client, args []string) error {
			posting.Amount = *by
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/tenants/%s/corrections", args...), posting, postedColumns)
		})
	optionalFlag(correct, &by, "by", "amount", "what to add to the balance; negative to take away (required)", billing.ParseAmount)
	for _, cmd := range []*cobra.Command{add, correct} {
		cmd.Flags().StringVar(&posting.IdempotencyKey, "idempotency-key", "", "a second call with this key moves no money")
		cmd.Flags().StringVar(&posting.Reason, "reason", "", "a note for the ledger")
	}
	_ = errors.Join(correct.MarkFlagRequired("by"), correct.MarkFlagRequired("reason")) // declared just above

	var note api.Note
	refund := remote("refund REQUEST_ID", "Give a request's cost back, once", "saltgate credit refund 01a2aca2-26db-7639-86fa-d62c6b01d669",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/requests/%s/refund", args...), note, postedColumns)
		})
	refund.Flags().StringVar(&note.Reason, "reason", "", "a note for the ledger")

	list := remote("list TENANT", "List a tenant's ledger entries, newest first", "saltgate credit list acme",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return listAndPrint(cmd, control, api.Path("/v1/tenants/%s/entries", args...), entryColumns)
		})
	return group("credit", "Move tenants' money", add, correct, refund, list)
}
