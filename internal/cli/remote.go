package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
)

// remote makes a command that calls the management API.
func remote(use, short, example string, run func(cmd *cobra.Command, control api.Client, args []string) error) *cobra.Command {
	var given api.Client
	var dataDir string
	cmd := command(use, short, example, func(cmd *cobra.Command, args []string) error {
		control, err := findControl(given, dataDir)
		if err != nil {
			return err
		}
		return run(cmd, control, args)
	})
	cmd.Flags().StringVar(&given.URL, "control-url", "", "the management API (default: that of saltgate up)")
	cmd.Flags().StringVar(&given.Token, "admin-token", "", "an administrator's token (default: that of saltgate up)")
	dataDirFlag(cmd, &dataDir, "where saltgate up keeps its address and token")
	return cmd
}

func findControl(given api.Client, dataDir string) (api.Client, error) {
	if given.URL != "" && given.Token != "" {
		return given, nil
	}
	saved, err := readCredentials(dataDir)
	if err != nil {
		return given, err
	}
	given.URL = cmp.Or(strings.TrimSuffix(given.URL, "/"), saved.ControlURL)
	if given.URL == saved.ControlURL { // the saved token goes to no other server
		given.Token = cmp.Or(given.Token, saved.AdminToken)
	}
	switch {
	case given.URL == "":
		return given, fmt.Errorf("saltgate up has not run on %s; start it, or pass --control-url and --admin-token", dataDir)
	case given.Token == "":
		return given, errors.New("an administrator's token is needed; pass --admin-token")
	}
	return given, nil
}

// callAndPrint makes one call, and prints its reply.
func callAndPrint[T any](cmd *cobra.Command, control api.Client, method, path string, body any, columns []column[T]) error {
	reply, err := api.Call[T](cmd.Context(), control, method, path, body)
	if err != nil {
		return err
	}
	return printOne(cmd, reply, columns)
}

// listAndPrint prints the whole of a list.
func listAndPrint[T any](cmd *cobra.Command, control api.Client, path string, columns []column[T]) error {
	return printList(cmd, api.Items[T](cmd.Context(), control, path, nil, 0), columns)
}
