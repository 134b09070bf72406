package openrouter

import (
	"net/url"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
	"saltgate/internal/billing"
	"saltgate/internal/registry"
	"saltgate/internal/tenant"
)

func TestTaskAndVisionGiveTheModalities(t *testing.T) {
	for _, c := range []struct {
		spec            v1alpha1.ModelSpec
		output          string
		catalogue, feed string
	}{
		{v1alpha1.ModelSpec{}, "text", `"modality":"text->text"`, `"streaming":true`},
		{v1alpha1.ModelSpec{Capabilities: []string{"vision"}}, "text", `"modality":"text+image->text"`, `{"type":"image","supported_inputs":{"sources"`},
		{v1alpha1.ModelSpec{Task: "embed"}, "embeddings", `"pricing":{"completion":"0","prompt":"0.000001"}`, `"values":["float","base64"]}}}]`},
		{v1alpha1.ModelSpec{Task: "rerank"}, "rerank", `"max_completion_tokens":null`, `{"type":"rerank","supported_parameters":{"top_n"`},
	} {
		model := &registry.Model{Name: "m", Spec: c.spec, Prices: map[string]billing.Price{"": {Input: billing.Unit, Output: billing.Unit}}}
		listed := func() []registry.Listing { return []registry.Listing{{Offer: registry.Offer{Model: model}}} }
		wanted, _ := ModelList(listed(), new(url.URL), c.output)
		others, _ := ModelList(listed(), new(url.URL), "audio")
		for want, document := range map[string]Document{c.catalogue: wanted, `"data":[]`: others, c.feed: ProviderFeed(listed(), new(tenant.Tenant))} {
			if text, err := json.Marshal(document, json.Deterministic(true)); err != nil || !strings.Contains(string(text), want) {
				t.Errorf("%+v lacks %s: %s, %v", c.spec, want, text, err)
			}
		}
	}
}
