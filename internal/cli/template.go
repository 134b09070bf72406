package cli

import (
	"github.com/spf13/cobra"

	"saltgate/internal/onboard"
)

func templateTrialCommand() *cobra.Command {
	cmd := command(onboard.TrialCommand, "Try a chat template for control, in a process that may crash", "saltgate "+onboard.TrialCommand,
		func(cmd *cobra.Command, _ []string) error {
			return onboard.RunTrial(cmd.InOrStdin(), cmd.OutOrStdout())
		})
	cmd.Hidden = true
	return cmd
}
