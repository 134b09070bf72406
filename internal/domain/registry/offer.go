package registry

import (
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/billing"
)

// Offer is a model as one tenant gets it at one moment.
type Offer struct {
	Model   *Model
	Adapter *Adapter // nil for the model itself
	Tier    string
	At      time.Time
}

// Adapted returns the offer of an adapter on this offer's model. It is listed and billed as a model of its own.
func (o Offer) Adapted(adapter *Adapter) Offer {
	shown := *o.Model
	shown.Name, shown.Spec.Aliases, shown.Spec.Source = adapter.Name, nil, v1alpha1.Source{}
	o.Model, o.Adapter = &shown, adapter
	return o
}

// Price is the offer's price.
func (o Offer) Price() billing.Price { return o.prices()[o.Tier] }

// BatchPrice is its price for a line of a batch.
func (o Offer) BatchPrice() billing.Price { return o.prices().inBatch(o.Tier) }

func (o Offer) prices() Prices {
	if o.Adapter != nil {
		if own := o.Adapter.Prices.At(o.At); own != nil {
			return own
		}
	}
	return o.Model.Prices.At(o.At)
}

// Adapter is one tenant's LoRA on a model.
type Adapter struct {
	ID, Name string
	Spec     v1alpha1.AdapterSpec
	Manifest []byte
	Files    string   // a digest of them all
	Prices   Schedule // where it has none, the model's hold
}

// EngineName is unique to an owner's adapter and its content, since an engine's cache is keyed by it.
func (a *Adapter) EngineName() string { return AdapterPrefix + a.ID + "-" + a.Files }

// AdapterPrefix starts the engine-side name of every adapter that Saltgate loads.
const AdapterPrefix = "saltgate-lora-"
