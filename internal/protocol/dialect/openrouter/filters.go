package openrouter

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/registry"
)

// unknownTraits are filters on what Saltgate doesn't know of a model. To ignore one would list models that were not asked for.
var unknownTraits = []string{
	"category", "arch", "distillable", "zdr", "region", "min_tool_success_rate", "max_tool_success_rate",
	"min_intelligence_index", "max_intelligence_index", "min_coding_index", "max_coding_index", "min_agentic_index", "max_agentic_index",
}

// meanPrice halves first, so that the sum can't overflow.
func meanPrice(l registry.Listing) billing.Amount { return l.Price().Input/2 + l.Price().Output/2 }

var modelOrders = map[string]func(a, b registry.Listing) int{
	"newest":              func(a, b registry.Listing) int { return b.Model.CreatedAt.Compare(a.Model.CreatedAt) },
	"pricing-low-to-high": func(a, b registry.Listing) int { return cmp.Compare(meanPrice(a), meanPrice(b)) },
	"pricing-high-to-low": func(a, b registry.Listing) int { return cmp.Compare(meanPrice(b), meanPrice(a)) },
	"context-high-to-low": func(a, b registry.Listing) int { return cmp.Compare(b.ContextLength, a.ContextLength) },
}

// choose filters and sorts listings in place. Unless the query names outputs, it keeps only output.
func (q *query) choose(listings []registry.Listing, output string) []registry.Listing {
	for _, name := range unknownTraits {
		q.refuse(name, "nothing is known of it here")
	}
	outputs, inputs, parameters := q.list("output_modalities"), q.list("input_modalities"), q.list("supported_parameters")
	if outputs == nil {
		outputs = []string{output}
	}
	authors, providers, search := q.list("model_authors"), q.list("providers"), strings.ToLower(q.values.Get("q"))
	context := int64(q.number("context", 0, 0, maxQueryNumber))
	minAge, maxAge := q.number("min_age_days", 0, 0, maxQueryNumber), q.number("max_age_days", maxQueryNumber, 0, maxQueryNumber)
	minInput, maxInput := q.amount("min_price", 0), q.amount("max_price", billing.MaxAmount)
	minOutput, maxOutput := q.amount("min_output_price", 0), q.amount("max_output_price", billing.MaxAmount)

	listings = slices.DeleteFunc(listings, func(l registry.Listing) bool {
		name, price, age := strings.ToLower(l.Model.Name), l.Price(), int(time.Since(l.Model.CreatedAt).Hours()/24)
		author, _, _ := strings.Cut(name, "/")
		wanted := (slices.Contains(outputs, "all") || slices.Contains(outputs, outputModality(l.Model.Spec.Task))) &&
			containsAll(inputModalities(l), inputs) && containsAll(parameterNames(l), parameters) &&
			(authors == nil || slices.Contains(authors, author)) && (providers == nil || slices.Contains(providers, providerTag)) &&
			strings.Contains(name, search) && l.ContextLength >= context && minAge <= age && age <= maxAge &&
			minInput <= price.Input && price.Input <= maxInput && minOutput <= price.Output && price.Output <= maxOutput
		return !wanted
	})
	if name := q.values.Get("sort"); modelOrders[name] != nil {
		slices.SortStableFunc(listings, modelOrders[name])
	} else if name != "" {
		q.fail(infer.Unsupported, "sort", "must be newest, pricing-low-to-high, pricing-high-to-low or context-high-to-low")
	}
	return listings
}

func containsAll(have, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(have, name) })
}
