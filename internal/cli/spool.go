package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

const noSpool = "off"

func spoolFlags(cmd *cobra.Command, o *gatewayOptions) {
	cmd.Flags().StringVar(&o.spoolDir, "spool-dir", "",
		"folder for usage that Postgres can't take, or off; naming one turns grace on "+
			"(default: under XDG_STATE_HOME, or in the data folder of up)")
	durationFlag(cmd, &o.meter.GraceWindow, 0, "grace-window", "on grace, how long requests are admitted while Postgres is down")
	amountFlag(cmd, &o.meter.GraceBudget, "grace-budget",
		"what each tenant may spend on this gateway while Postgres is down; setting it turns grace on")
}

// chooseSpool reads those flags. By default the spool is under home, and only saves requests that are running:
// admitting new ones without Postgres can overspend and serve a revoked key, so an operator has to ask for that.
func (o *gatewayOptions) chooseSpool(cmd *cobra.Command, home string) error {
	o.meter.Grace = cmd.Flags().Changed("grace-budget")
	switch o.spoolDir {
	case "":
		o.meter.SharedSpoolDir = filepath.Join(home, "spool")
	case noSpool:
		if o.meter.Grace {
			return wrongCall{errors.New("--grace-budget needs a spool, and --spool-dir is off")}
		}
	default:
		o.meter.SpoolDir, o.meter.Grace = o.spoolDir, true
	}
	return nil
}

func stateDir() string {
	home, _ := os.UserHomeDir() // without one, the folder is relative
	return filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(home, ".local", "state")), "saltgate")
}
