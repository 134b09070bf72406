package cli

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
)

var modelColumns = []column[api.ModelStatus]{
	{"name", func(m api.ModelStatus) any { return m.Name }},
	{"state", func(m api.ModelStatus) any {
		if m.Disabled {
			return m.State + ", disabled"
		}
		return m.State
	}},
	{"revision", func(m api.ModelStatus) any { return m.Revision }},
	{"challenger", func(m api.ModelStatus) any {
		if m.Challenger == 0 {
			return ""
		}
		return fmt.Sprintf("%d at %d%%", m.Challenger, m.Share)
	}},
	{"context", func(m api.ModelStatus) any { return m.ContextLength }},
	{"input", func(m api.ModelStatus) any { return m.Price.Input }},
	{"cached", func(m api.ModelStatus) any { return m.Price.CachedInput }},
	{"output", func(m api.ModelStatus) any { return m.Price.Output }},
}

var modelDetails = slices.Concat(modelColumns, []column[api.ModelStatus]{
	{"max output", func(m api.ModelStatus) any { return m.MaxOutputTokens }},
	{"capabilities", func(m api.ModelStatus) any { return m.Spec.Capabilities }},
	{"aliases", func(m api.ModelStatus) any { return m.Spec.Aliases }},
	{"source", func(m api.ModelStatus) any { return m.Spec.Source.HuggingFace + m.Spec.Source.Path }},
	{"commit", func(m api.ModelStatus) any { return m.Commit }},
	{"license", func(m api.ModelStatus) any { return m.License }},
})

func modelCommand() *cobra.Command {
	list := remote("list", "List models, with their prices per million tokens", "saltgate model list",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			return listAndPrint(cmd, control, "/v1/models", modelColumns)
		})

	show := remote("show NAME", "Show a model", "saltgate model show acme/small",
		func(cmd *cobra.Command, control api.Client, args []string) error {
			return callAndPrint(cmd, control, http.MethodGet, api.Path("/v1/models/%s", args...), nil, modelDetails)
		})

	var notice api.Notice
	deprecate := modelStep("deprecate", "Announce a model's end, in reply headers and in the catalogue", &notice)
	optionalFlag(deprecate, &notice.Sunset, "sunset", "time", "when it is expected to be retired: a date, or a distance such as 90d", parseMoment(+1))
	deprecate.Flags().StringVar(&notice.Successor, "successor", "", "the model to use instead")

	return group("model", "Manage the catalogue", list, show, promoteCommand(), gateCommand(), revisionsCommand(), pricesCommand(), compareCommand(), deprecate,
		modelStep("rollback", "End the challenger's share, or return to the previous revision", nil),
		modelStep("retire", "Hide a model from tenants, and stop its engines once their streams have ended", nil),
		modelStep("disable", "Refuse a model's requests at once, and keep its engines warm", nil),
		modelStep("enable", "Let a disabled model serve again", nil))
}

func modelStep(verb, short string, body any) *cobra.Command {
	return remote(verb+" NAME", short, "saltgate model "+verb+" acme/small", func(cmd *cobra.Command, control api.Client, args []string) error {
		return callAndPrint(cmd, control, http.MethodPost, api.Path("/v1/models/%s/"+verb, args...), body, modelDetails)
	})
}
