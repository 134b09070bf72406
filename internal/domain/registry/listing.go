package registry

// Listing is an offer with what one tenant would get of it now.
type Listing struct {
	Offer
	// ContextLength is the least of the model's, its engines' and the tenant's cap.
	ContextLength int64
	Serving       bool
	// Asleep means that the next request has to wait for an engine, which last took ColdStartSeconds. That
	// is 0 for a model that never sleeps, or has yet to start.
	Asleep           bool
	ColdStartSeconds float64
	// Caches means that a serving engine has been seen to reuse a prompt.
	Caches bool
	// Quantization is empty unless every serving engine is set to the same.
	Quantization string
}

// MaxOutputTokens bounds each choice.
func (l Listing) MaxOutputTokens() int64 { return min(l.Model.MaxOutputTokens(), l.ContextLength) }
