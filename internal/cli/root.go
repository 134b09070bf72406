// Package cli is the command line: a file per command, with its flags and its wiring.
// It may import every other package, and only main imports it.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	exitFailure   = 1
	exitWrongCall = 2
)

// failure is an error of a command that was called correctly. Every other error is a wrong call.
type failure struct{ error }

// wrongCall is what a running command returns for an argument that it can't use.
type wrongCall struct{ error }

type section struct {
	title    string
	commands []*cobra.Command
}

func sections() []section {
	return []section{
		{"Running", []*cobra.Command{upCommand(), migrateCommand(), gatewayCommand(), controlCommand(), sidecarCommand(), doctorCommand()}},
		{"Models", []*cobra.Command{applyCommand(), modelCommand(), poolCommand(), adapterCommand(), approvalCommand(), benchCommand(), planCommand(), simulateCommand()}},
		{"Tenants and money", []*cobra.Command{tenantCommand(), keyCommand(), creditCommand(), arrearsCommand(), usageCommand(), invoiceCommand(), auditCommand(), parkedCommand(), webhookCommand()}},
		{"Access and isolation", []*cobra.Command{adminCommand(), userCommand(), sessionCommand(), consoleCommand(), eventCommand(), trustGroupCommand(), secretCommand(), verifyCommand()}},
	}
}

// Main runs a command line, and returns its exit status.
func Main(args []string) int {
	root := group("saltgate", "Serve models on your own GPUs behind a metered, OpenAI-compatible API")
	for _, section := range sections() {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title + ":"})
		for _, cmd := range section.commands {
			cmd.GroupID = section.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(versionCommand(), templateTrialCommand())
	addCompletion(root)
	root.Example = "  saltgate up\n  saltgate usage list --tenant default"
	root.Long = root.Short + ".\n\nEvery flag has an environment twin: --database-url is SALTGATE_DATABASE_URL."
	root.PersistentFlags().Bool("json", false, "print one JSON value instead of a table")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return readEnvironment(cmd.Flags()) }
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(args)

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	line := strings.Join(strings.Fields(err.Error()), " ")
	if _, failed := errors.AsType[failure](err); failed {
		fmt.Fprintln(os.Stderr, "saltgate:", line)
		return exitFailure
	}
	fmt.Fprintf(os.Stderr, "saltgate: %s; see %s --help\n", line, cmd.CommandPath())
	return exitWrongCall
}

// readEnvironment gives each flag that was not passed the value of its twin.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		twin := "SALTGATE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(twin); value != "" && !flag.Changed && err == nil {
			if err = flags.Set(flag.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", twin, err)
			}
		}
	})
	return err
}

// command makes a command that takes the arguments that use names after its first word.
func command(use, short, example string, run func(cmd *cobra.Command, args []string) error) *cobra.Command {
	names := strings.Fields(use)[1:]
	return &cobra.Command{
		Use: use, Short: short, Example: "  " + example,
		Args: func(_ *cobra.Command, args []string) error {
			for i, name := range names {
				if i >= len(args) || args[i] == "" {
					return fmt.Errorf("%s is missing", name)
				}
			}
			if len(args) > len(names) {
				return fmt.Errorf("got %d arguments, and wanted %d", len(args), len(names))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			err := run(cmd, args)
			if _, wrong := errors.AsType[wrongCall](err); err == nil || wrong {
				return err
			}
			return failure{err}
		},
	}
}

// group makes a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, Args: cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && !cmd.HasParent() {
				return cmd.Help()
			}
			if len(args) == 0 {
				return errors.New("a subcommand is missing")
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("unknown command %q (did you mean %s?)", args[0], near[0])
			}
			return fmt.Errorf("unknown command %q", args[0])
		},
	}
	cmd.AddCommand(commands...)
	for _, sub := range commands {
		cmd.Example = strings.TrimPrefix(cmd.Example+"\n"+sub.Example, "\n")
	}
	return cmd
}

// addCompletion adds cobra's own command, with examples.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	examples := map[string]string{
		"bash":       "source <(saltgate completion bash)",
		"zsh":        "source <(saltgate completion zsh)",
		"fish":       "saltgate completion fish | source",
		"powershell": "saltgate completion powershell | Out-String | Invoke-Expression",
	}
	completion.Example = "  " + examples["bash"]
	for _, shell := range completion.Commands() {
		shell.Example = "  " + examples[shell.Name()]
	}
}
