// Package registry says which models exist, what they cost and whether tenants may use them.
// It imports only billing, infer and the documents, and does no I/O.
package registry

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/billing"
)

// State is a model's place in its life.
type State string

// The states of a model.
const (
	Staging State = "staging" // invisible to tenants
	Live    State = "live"
)

// Revision is what a model's source resolved to. It never changes.
type Revision struct {
	Number        int
	Manifest      []byte // the pinned files, as the weights package encodes them
	ContextLength int64  // the model's own; 0 if its files don't say
	VocabSize     int    // 0 if unknown
	Tokenizer     string // the digest under which its tokenizer's files are stored
}

// Model is an entry of the catalogue, with its current revision.
type Model struct {
	Name      string
	State     State
	Spec      v1alpha1.ModelSpec
	Revision  Revision
	Prices    map[string]billing.Price // by tier
	CreatedAt time.Time
}

// NewModel checks a document against the revision that it resolved to.
func NewModel(name string, spec v1alpha1.ModelSpec, revision Revision) (Model, error) {
	model := Model{Name: name, State: Staging, Spec: spec, Revision: revision}
	var err error
	if model.Prices, err = ParsePrices(spec); err != nil {
		return Model{}, err
	}
	if model.ContextLength() == 0 {
		return Model{}, fmt.Errorf("spec.contextLength: the model's files don't give a context length; set one")
	}
	return model, nil
}

// ParsePrices reads a document's price for each tier.
func ParsePrices(spec v1alpha1.ModelSpec) (prices map[string]billing.Price, err error) {
	prices = map[string]billing.Price{}
	for tier, price := range map[string]*v1alpha1.Price{
		v1alpha1.TierShared: &spec.Price, v1alpha1.TierReserved: spec.TierPrices.Reserved, v1alpha1.TierDedicated: spec.TierPrices.Dedicated,
	} {
		if prices[tier], err = parsePrice(*cmp.Or(price, &spec.Price)); err != nil {
			return nil, err
		}
	}
	return prices, nil
}

func parsePrice(price v1alpha1.Price) (parsed billing.Price, err error) {
	for _, part := range []struct {
		name   string
		text   v1alpha1.Decimal
		amount *billing.Amount
	}{
		{"input", price.Input, &parsed.Input},
		{"cachedInput", cmp.Or(price.CachedInput, price.Input), &parsed.CachedInput},
		{"output", price.Output, &parsed.Output},
	} {
		if *part.amount, err = billing.ParseAmount(string(part.text)); err != nil {
			return billing.Price{}, fmt.Errorf("spec.price.%s: %w", part.name, err)
		}
	}
	return parsed, nil
}

// Offer is a model at the tier in which one tenant gets it.
type Offer struct {
	Model *Model
	Tier  string
}

// Price is the offer's price.
func (o Offer) Price() billing.Price { return o.Model.Prices[o.Tier] }

// ContextLength bounds a prompt plus its output, in tokens.
func (m *Model) ContextLength() int64 { return cmp.Or(m.Spec.ContextLength, m.Revision.ContextLength) }

// MaxOutputTokens bounds each choice.
func (m *Model) MaxOutputTokens() int64 {
	return min(cmp.Or(m.Spec.MaxOutputTokens, m.ContextLength()), m.ContextLength())
}

const defaultImageTokens = 4096

// MaxImageTokens is what is held for one image.
func (m *Model) MaxImageTokens() int64 { return cmp.Or(m.Spec.MaxImageTokens, defaultImageTokens) }

// Can reports whether the document declares a capability.
func (m *Model) Can(capability string) bool { return slices.Contains(m.Spec.Capabilities, capability) }
