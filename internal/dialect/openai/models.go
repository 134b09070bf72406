package openai

import (
	"net/http"

	"saltgate/internal/billing"
	"saltgate/internal/registry"
	"saltgate/internal/wire"
)

type model struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`
	// OpenAI's entry ends above.
	Task            string   `json:"task"`
	ContextLength   int64    `json:"context_length"`
	MaxOutputTokens int64    `json:"max_output_tokens"`
	Capabilities    []string `json:"capabilities"`
	Tier            string   `json:"tier"`
	Price           price    `json:"price"`
}

// price is per million tokens.
type price struct {
	Input       billing.Amount `json:"input"`
	CachedInput billing.Amount `json:"cached_input"`
	Output      billing.Amount `json:"output"`
}

func newModel(offer registry.Offer) model {
	m := offer.Model
	return model{
		ID: m.Name, Object: "model", Created: m.CreatedAt.Unix(), OwnedBy: "saltgate",
		Task: m.Spec.Task, ContextLength: m.ContextLength(), MaxOutputTokens: m.MaxOutputTokens(),
		Capabilities: m.Spec.Capabilities, Tier: offer.Tier, Price: price(offer.Price()),
	}
}

// WriteModel answers GET /v1/models/{id}.
func WriteModel(out *wire.Response, offer registry.Offer) error {
	return out.JSON(http.StatusOK, newModel(offer))
}

// WriteModels answers GET /v1/models.
func WriteModels(out *wire.Response, models []registry.Offer) error {
	list := struct {
		Object string  `json:"object"`
		Data   []model `json:"data"`
	}{Object: "list"}
	for _, m := range models {
		list.Data = append(list.Data, newModel(m))
	}
	return out.JSON(http.StatusOK, list)
}
