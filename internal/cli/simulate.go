package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/tools/simulate"
)

const maxLeadTicks = 10000

var simulationColumns = []column[simulate.Result]{
	{"law", func(r simulate.Result) any { return r.Law }},
	{"cold starts", func(r simulate.Result) any { return r.ColdStarts }},
	{"direction changes", func(r simulate.Result) any { return r.DirectionChanges }},
	{"replica ticks", func(r simulate.Result) any { return r.ReplicaTicks }},
	{"waiting", func(r simulate.Result) any { return r.Waiting }},
}

// simulation says what the laws were run on.
type simulation struct {
	Scenario    string  `json:"scenario,omitempty"`
	Pool        string  `json:"pool,omitempty"`
	TickSeconds float64 `json:"tick_seconds,omitempty"`
	Ticks       int     `json:"ticks"`
	Lead        int     `json:"lead"`
	title       string
}

func simulateCommand() *cobra.Command {
	var scenarioName, lawName, poolName, dataDir string
	var lead int
	var noise float64
	var seed uint64
	var given api.Client
	since := time.Now().Add(-24 * time.Hour)

	cmd := command("simulate", "Compare scaling laws on a built-in scenario, or on a pool's recorded demand", "saltgate simulate --scenario daily --lead 15",
		func(cmd *cobra.Command, _ []string) error {
			passed := cmd.Flags().Changed
			scenario, scenarioErr := named("scenario", scenarioName, simulate.Scenarios, func(s simulate.Scenario) string { return s.Name })
			law, lawErr := named("law", lawName, simulate.Laws, func(l simulate.Law) string { return l.Name })
			switch {
			case scenarioErr != nil:
				return scenarioErr
			case lawErr != nil:
				return lawErr
			case lead < 1 || lead > maxLeadTicks:
				return wrongCall{fmt.Errorf("--lead must be from 1 to %d ticks", maxLeadTicks)}
			case !(noise >= 0 && noise <= 1): // NaN too
				return wrongCall{errors.New("--noise must be from 0 to 1")}
			case passed("pool") && poolName == "":
				return wrongCall{errors.New("--pool needs a pool's name")}
			case passed("pool") && slices.ContainsFunc([]string{"scenario", "noise", "seed"}, passed):
				return wrongCall{errors.New("--pool replays what was recorded, so it takes no --scenario, --noise or --seed")}
			case passed("since") && !passed("pool"):
				return wrongCall{errors.New("--since needs --pool")}
			}
			laws := simulate.Laws
			if passed("law") || wants(cmd, "json") {
				laws = []simulate.Law{law}
			}
			if poolName == "" {
				return printSimulation(cmd, simulation{Scenario: scenario.Name, title: scenario.Name}, scenario.Trace(lead, noise, seed), laws)
			}
			control, err := findControl(given, dataDir)
			if err != nil {
				return err
			}
			about, trace, err := recordedTrace(cmd.Context(), control, poolName, since, lead, passed("lead"))
			if err != nil {
				return err
			}
			return printSimulation(cmd, about, trace, laws)
		})
	flags := cmd.Flags()
	flags.StringVar(&scenarioName, "scenario", "burst", "burst, daily, spikes or ramp")
	flags.StringVar(&lawName, "law", "saltgate", "saltgate, damped or naive; without it, the table has all three")
	flags.IntVar(&lead, "lead", 8, "the ticks that a replica takes to start; a pool's measured cold start replaces the default")
	flags.Float64Var(&noise, "noise", 0, "the most by which a tick's arrivals stray, from 0 to 1")
	flags.Uint64Var(&seed, "seed", 1, "of the noise")
	flags.StringVar(&poolName, "pool", "", "replay this pool's recorded demand")
	flags.Var(&parsed[time.Time]{into: &since, kind: "time", text: "24h", parse: parseMoment(-1)}, "since", "where the replay starts: a time, a date, or a duration ago")
	flags.StringVar(&given.URL, "control-url", "", "the management API, for --pool (default: that of saltgate up)")
	flags.StringVar(&given.Token, "admin-token", "", "an administrator's token, for --pool (default: that of saltgate up)")
	dataDirFlag(cmd, &dataDir, "where saltgate up keeps its address and token")
	return cmd
}

// named finds the choice that a flag names.
func named[T any](flag, wanted string, choices []T, name func(T) string) (none T, err error) {
	var known []string
	for _, choice := range choices {
		if name(choice) == wanted {
			return choice, nil
		}
		known = append(known, name(choice))
	}
	return none, wrongCall{fmt.Errorf("--%s %q is not one of %s", flag, wanted, strings.Join(known, ", "))}
}

func printSimulation(cmd *cobra.Command, about simulation, trace simulate.Trace, laws []simulate.Law) error {
	about.Ticks, about.Lead = len(trace.Arrivals), trace.Lead
	var results []simulate.Result
	for _, law := range laws {
		results = append(results, simulate.Run(law, trace))
	}
	out := cmd.OutOrStdout()
	if wants(cmd, "json") {
		return printJSON(out, struct {
			simulation
			simulate.Result
		}{about, results[0]})
	}
	fmt.Fprintf(out, "%s: %d ticks, lead %d, window %d, %d to %d replicas\n\n", about.title, about.Ticks, trace.Lead, trace.Window, trace.Min, trace.Max)
	if err := printList(cmd, each(results), simulationColumns); err != nil {
		return err
	}
	_, err := fmt.Fprint(out, plotReplicas(trace, results))
	return err
}
