package gateway

import (
	"context"
	"errors"
	"slices"
	"time"

	"saltgate/internal/catalog"
	"saltgate/internal/infer"
	"saltgate/internal/isolation"
	"saltgate/internal/tenant"
)

const saltSampleSize = 256

var errOldSecret = errors.New("the master secret has been rotated, and this gateway lacks the new one; restart it with that")

func (g *Gateway) secretOf(snapshot *catalog.Snapshot) (tenant.MasterSecret, *infer.Error) {
	secret, held := g.config.Secrets[snapshot.Secret]
	if !held {
		return secret, infer.Errorf(infer.ModelUnavailable, "", "This gateway is out of date. Try again.").Because(errOldSecret)
	}
	return secret, nil
}

// Ready returns nil while the gateway can take requests.
func (g *Gateway) Ready(ctx context.Context) error {
	if _, refusal := g.secretOf(g.catalog.Current()); refusal != nil {
		return refusal
	}
	return g.meter.Ready(ctx)
}

// SampleSalts counts the distinct salts of some trust groups, for a probe.
func (g *Gateway) SampleSalts(ticket Ticket) (isolation.SaltSample, *infer.Error) {
	if !ticket.Caller.Tenant.IsSystem() {
		return isolation.SaltSample{}, infer.Errorf(infer.NotFound, "", "This route is for the operator's own probes.")
	}
	snapshot := g.catalog.Current()
	secret, refusal := g.secretOf(snapshot)
	if refusal != nil {
		return isolation.SaltSample{}, refusal
	}
	groups, salts := snapshot.SampleGroups(saltSampleSize), map[string]bool{}
	for _, group := range groups {
		salts[secret.Salt(group).Reveal()] = true
	}
	return isolation.SaltSample{Groups: len(groups), Distinct: len(salts)}, nil
}

// ModelIsolation is what a tenant is shown of the replicas that may serve it a model.
type ModelIsolation struct {
	Model    string             `json:"model"`
	Replicas []ReplicaIsolation `json:"replicas"`
	adapter  string
}

// ReplicaIsolation is a replica with its last conclusive probe, if it has had one.
type ReplicaIsolation struct {
	ID        string            `json:"id"`
	Isolation isolation.State   `json:"isolation"`
	Serving   bool              `json:"serving"`
	ProbedAt  *time.Time        `json:"probed_at"`
	Trials    []isolation.Trial `json:"trials"`
}

// Isolation returns the latest evidence for each model that a caller may use.
func (g *Gateway) Isolation(ctx context.Context, ticket Ticket) (models []ModelIsolation, failure *infer.Error) {
	snapshot := g.catalog.Current()
	var ids []string
	for _, offer := range snapshot.Listings(ticket.Caller, ticket.Arrived) {
		shown := ModelIsolation{Model: offer.Model.Name}
		if offer.Adapter != nil {
			shown.adapter = offer.Adapter.EngineName()
		}
		for _, replica := range snapshot.ReplicasOf(ticket.Caller, offer.Offer) {
			shown.Replicas = append(shown.Replicas, ReplicaIsolation{ID: replica.ID, Isolation: replica.Isolation, Serving: replica.Serves()})
			ids = append(ids, replica.ID)
		}
		models = append(models, shown)
	}
	latest, err := g.catalog.Evidence(ctx, ids)
	if err != nil {
		return nil, infer.Errorf(infer.StoreUnavailable, "", "The evidence can't be read now. Try again shortly.").Because(err)
	}
	for _, model := range models {
		for i := range model.Replicas {
			if e := latest[model.Replicas[i].ID]; e != nil {
				model.Replicas[i].ProbedAt, model.Replicas[i].Trials = &e.At, slices.DeleteFunc(slices.Clone(e.Trials), func(t isolation.Trial) bool {
					return t.Adapter != model.adapter // whose other adapters run there is not the caller's business
				})
			}
		}
	}
	return models, nil
}
