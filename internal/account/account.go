// Package account is what a tenant does for itself: it reads its usage and its money, and provisions keys.
// It knows no dialect. It imports the store, the catalog's refusals and packages of rules and values.
//
// Each method expects a caller whose key has the scope that its comment names.
package account

import (
	"context"
	"errors"
	"strings"
	"time"

	"saltgate/internal/billing"
	"saltgate/internal/catalog"
	"saltgate/internal/infer"
	"saltgate/internal/store"
	"saltgate/internal/tenant"
)

const (
	callTimeout = 3 * time.Second
	// ActivityDays is how far back activity goes.
	ActivityDays = 30
)

// Service answers tenants from the store, without ever taking much of it.
type Service struct {
	store   *store.Store
	turns   *turns
	changes pace
}

// New returns a service on a store that it may share with a meter.
func New(s *store.Store) *Service { return &Service{store: s, turns: newTurns()} }

// call runs work in the tenant's turn. If the store finds nothing, missing is what the caller is told.
func call[T any](ctx context.Context, s *Service, caller tenant.Caller, missing string, work func(context.Context) (T, error)) (value T, failure *infer.Error) {
	waiting, stopWaiting := context.WithTimeout(ctx, callTimeout)
	defer stopWaiting()
	release, failure := s.turns.take(waiting, caller.Tenant.ID)
	if failure != nil {
		return value, failure
	}
	defer release()
	// A query that is cancelled costs its connection, so a client that hangs up doesn't cancel one.
	working, stopWorking := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer stopWorking()
	value, err := work(working)
	return value, failureOf(err, missing)
}

func failureOf(err error, missing string) *infer.Error {
	if refusal, refused := errors.AsType[*infer.Error](err); refused || err == nil {
		return refusal
	}
	switch {
	case errors.Is(err, store.ErrKeyInvalid):
		return catalog.InvalidKey()
	case errors.Is(err, store.ErrSuspended):
		return catalog.Suspended()
	case errors.Is(err, store.ErrNotFound):
		return infer.Errorf(infer.NotFound, "", "%s", missing)
	case errors.Is(err, store.ErrConflict):
		return invalid(err)
	}
	return unavailable(err)
}

// invalid turns a rule's phrase into a sentence.
func invalid(err error) *infer.Error {
	phrase := err.Error()
	return infer.Errorf(infer.InvalidValue, "", "%s%s.", strings.ToUpper(phrase[:1]), phrase[1:])
}

func unavailable(cause error) *infer.Error {
	refusal := infer.Errorf(infer.StoreUnavailable, "", "Accounts are unavailable. Try again shortly.")
	refusal.RetryAfter = 2 * time.Second
	return refusal.Because(cause)
}

// What is not found is never quoted, and never told apart from what is someone else's.
const (
	noRequest = "This key can see no request of that id. A request has a record once it has ended."
	noKey     = "This key can see no key of that hash."
)

// Key reports on the caller's own key. It needs ScopeSelf.
func (s *Service) Key(ctx context.Context, caller tenant.Caller) (tenant.KeyReport, *infer.Error) {
	return call(ctx, s, caller, noKey, func(ctx context.Context) (tenant.KeyReport, error) { return s.store.OwnKey(ctx, caller.Key) })
}

// Request finds a request by its own id or its reply's. With ScopeSelf that is one of the key's own,
// and with ScopeUsage any of the tenant's.
func (s *Service) Request(ctx context.Context, caller tenant.Caller, id string) (billing.Statement, *infer.Error) {
	request, valid := billing.ParseRequestID(id)
	if !valid {
		return billing.Statement{}, failureOf(store.ErrNotFound, noRequest)
	}
	return call(ctx, s, caller, noRequest, func(ctx context.Context) (billing.Statement, error) {
		return s.store.OwnRequest(ctx, caller.Key, request, caller.Key.HasScope(tenant.ScopeUsage))
	})
}

// Credits returns the tenant's money. It needs ScopeUsage.
func (s *Service) Credits(ctx context.Context, caller tenant.Caller) (billing.Credits, *infer.Error) {
	return call(ctx, s, caller, noKey, func(ctx context.Context) (billing.Credits, error) { return s.store.OwnCredits(ctx, caller.Key) })
}

// Activity returns the tenant's usage on one UTC day, which may be today, or with a nil day on the
// complete days before today. Unless only is nil, it counts one key. It needs ScopeUsage.
func (s *Service) Activity(ctx context.Context, caller tenant.Caller, day *time.Time, only *tenant.Hash) ([]billing.DayUsage, *infer.Error) {
	until := time.Now().UTC().Truncate(24 * time.Hour)
	from := until.AddDate(0, 0, -ActivityDays)
	if day != nil {
		if day.Before(from) || day.After(until) {
			return nil, infer.Errorf(infer.InvalidValue, "date", "'date' must be today or one of the %d days before it, in UTC.", ActivityDays)
		}
		from, until = *day, day.AddDate(0, 0, 1)
	}
	return call(ctx, s, caller, noKey, func(ctx context.Context) ([]billing.DayUsage, error) {
		return s.store.OwnActivity(ctx, caller.Key, from, until, only)
	})
}
