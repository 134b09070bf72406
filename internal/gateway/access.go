package gateway

import (
	"context"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/infer"
	"saltgate/internal/registry"
	"saltgate/internal/tenant"
)

// Authenticate checks a key before its request's body is read, so that neither a stranger nor a
// tenant who floods costs any decoding, counting or writing.
func (g *Gateway) Authenticate(ctx context.Context, id uuid.UUID, key, scope string) (Ticket, *infer.Error) {
	ticket := Ticket{ID: id, Arrived: time.Now(), key: tenant.HashToken(key), scope: scope}
	snapshot := g.catalog.Current()
	var refusal *infer.Error
	ticket.Caller, refusal = snapshot.Caller(ticket.key, scope, ticket.Arrived)
	// Listing models is never admitted, so this is its only chance to see a revocation at once.
	if refusal != nil && key != "" || refusal == nil && scope == tenant.ScopeModels {
		snapshot = g.catalog.Fresh(ctx)
		ticket.Caller, refusal = snapshot.Caller(ticket.key, scope, ticket.Arrived)
	}
	if refusal == nil && scope != tenant.ScopeModels {
		refusal = g.floods.check(ticket.Caller.Tenant.ID, snapshot.Version, ticket.Arrived)
	}
	return ticket, refusal
}

// Models lists the models that a caller may use.
func (g *Gateway) Models(ticket Ticket) []registry.Offer {
	return g.catalog.Current().Models(ticket.Caller)
}

// Model returns a model that a caller may use.
func (g *Gateway) Model(ticket Ticket, name string) (registry.Offer, *infer.Error) {
	offer, _, refusal := g.catalog.Current().Resolve(ticket.Caller, name)
	return offer, refusal
}
