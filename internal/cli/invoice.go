package cli

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/sheet"
)

func invoiceCommand() *cobra.Command {
	var month string
	cmd := remote("invoice TENANT", "Rebuild a month's invoice from its usage records", "saltgate invoice acme --month 2030-01 --csv",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			if month == "" {
				month = time.Now().UTC().Format("2006-01")
			}
			if _, err := time.Parse("2006-01", month); err != nil {
				return wrongCall{errors.New("write --month as 2030-01")}
			}
			if wants(cmd, "json") && wants(cmd, "csv") {
				return wrongCall{errors.New("choose one of --json and --csv")}
			}
			invoice, err := api.Call[billing.Invoice](cmd.Context(), control, http.MethodGet, api.Path("/v1/tenants/%s/invoices/%s", args[0], month), nil)
			switch out := cmd.OutOrStdout(); {
			case err != nil:
				return err
			case wants(cmd, "json"):
				return printJSON(out, invoice)
			case wants(cmd, "csv"):
				return sheet.WriteAll(out, invoice.Rows())
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, row := range invoice.Rows() {
				if line := strings.Join(row, "\t"); i == 0 {
					fmt.Fprintln(table, strings.ToUpper(line))
				} else {
					fmt.Fprintln(table, line)
				}
			}
			fmt.Fprintf(table, "\ntotal\t%s\ndue\t%s\nopening balance\t%s\ncredits\t%s\nwritten off\t%s\nclosing balance\t%s\n",
				invoice.Total, invoice.Due, invoice.Opening, invoice.Credits, invoice.WrittenOff, invoice.Closing)
			return table.Flush()
		})
	cmd.Flags().StringVar(&month, "month", "", "a UTC month, such as 2030-01 (default: this one, so far)")
	cmd.Flags().Bool("csv", false, "print the lines as CSV")
	return cmd
}
