package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"saltgate/internal/domain/access"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/store"
)

// Who may call what. An operation that is not listed here is for administrators, and for operators if it
// only reads. Owners and members reach only routes that have their own tenant in the path.
var (
	forEveryone = []string{"show-self", "create-session", "end-own-session"}
	forMembers  = []string{"list-tenant-models", "show-tenant-isolation", "list-tenant-activity", "list-usage", "list-keys", "list-batches", "playground"}
	forOwners   = []string{"show-tenant", "list-entries", "list-invoices", "show-invoice", "create-key", "update-key", "revoke-tenant-key", "rotate-tenant-trust-group"}
	// A webhook's address may hold a secret of its receiver's.
	notForOperators = []string{"list-webhooks", "list-deliveries"}
)

// refusal is why a session may not make a call, as a status and a message. It is 0 if it may.
func refusal(who access.Session, operation *huma.Operation, tenantID string) (int, string) {
	id := operation.OperationID
	switch {
	case who.Source == access.FromLink && id != "create-session":
		return http.StatusUnauthorized, "a sign-in link is only for signing in"
	case who.Role == access.Administrator, slices.Contains(forEveryone, id):
		return 0, ""
	case who.Role == access.Operator && operation.Method == http.MethodGet && !slices.Contains(notForOperators, id):
		return 0, ""
	case who.Role == access.Operator:
		return http.StatusForbidden, "an operator can only read; ask an administrator"
	case !slices.Contains(forMembers, id) && !slices.Contains(forOwners, id):
		return http.StatusForbidden, "this is for those who run the fleet"
	case tenantID != who.Tenant:
		return http.StatusNotFound, "you have no tenant of that id"
	case who.Role == access.Member && !slices.Contains(forMembers, id):
		return http.StatusForbidden, "this is for the tenant's owners"
	}
	return 0, ""
}

type callerKey struct{}

func caller(ctx context.Context) access.Session { return ctx.Value(callerKey{}).(access.Session) }

// actor is the name under which the caller's changes are recorded.
func actor(ctx context.Context) string { return caller(ctx).Name }

// authenticate reads only the Authorization header. The API takes no cookie, so no other site can call it in a user's name.
func (a *api) authenticate(ctx huma.Context, next func(huma.Context)) {
	who, err := access.Session{}, store.ErrNotFound
	if scheme, token, _ := strings.Cut(ctx.Header("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		who, err = a.lookups.find(ctx.Context(), tenant.HashToken(token), ctx.RemoteAddr())
	}
	if errors.Is(err, store.ErrNotFound) && ctx.Operation().OperationID == "create-session" {
		if wait := a.signIns.Failed(ctx.RemoteAddr(), time.Now()); wait > 0 {
			ctx.SetHeader("Retry-After", seconds(wait))
			a.refuse(ctx, http.StatusTooManyRequests, "that token or link is wrong, as many from this address have been")
			return
		}
	}
	status, message := refusal(who, ctx.Operation(), ctx.Param("tenant"))
	switch {
	case errors.Is(err, store.ErrNotFound):
		ctx.SetHeader("WWW-Authenticate", "Bearer")
		status, message = http.StatusUnauthorized, "the administrator's token is missing or wrong; make one with saltgate admin create"
	case err != nil:
		ctx.SetHeader("Retry-After", "2")
		status, message = http.StatusServiceUnavailable, "control can't reach Postgres; check it and try again"
	case status == 0:
		next(huma.WithValue(ctx, callerKey{}, who))
		return
	}
	a.refuse(ctx, status, message)
}

func (a *api) refuse(ctx huma.Context, status int, message string) {
	_ = huma.WriteErr(a.huma, ctx, status, message) // nobody is left to tell
}
