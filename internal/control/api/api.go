// Package api is the management API, and the client that the command line uses for it.
// It imports release, signin, the gate, the store and packages of rules and values.
package api

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"saltgate/internal/control/release"
	"saltgate/internal/control/signin"
	"saltgate/internal/store"
)

const maxBodyBytes = 4 << 20

// Config tunes the API.
type Config struct {
	// Store has Connections connections, which nothing else uses.
	Store *store.Store
	// Stopped ends when control no longer waits for the calls that are under way.
	Stopped context.Context
	// GatewayURL is where the playground's requests go.
	GatewayURL  string
	SessionLife time.Duration
	Log         *slog.Logger
	Metrics     prometheus.Registerer
}

type api struct {
	huma     huma.API
	store    *store.Store
	releases *release.Service
	log      *slog.Logger
	calls    *prometheus.CounterVec
	shares   *shares
	signIns  *signin.Limits
	lookups  *lookups
}

// Handler returns the management API. Its description, at /openapi.json, is all that is public.
func Handler(service *release.Service, settings Config) http.Handler {
	log, metrics := settings.Log, settings.Metrics
	config := huma.DefaultConfig("Saltgate management API", "1")
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil // the docs page loads scripts from elsewhere
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"admin": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"admin": {}}}

	mux := http.NewServeMux()
	a := &api{
		huma: humago.New(mux, config), store: settings.Store, releases: service, log: log,
		shares: newShares(settings.Stopped), signIns: signin.NewLimits(), lookups: newLookups(settings.Store),
		calls: promauto.With(metrics).NewCounterVec(
			prometheus.CounterOpts{Name: "saltgate_management_requests_total", Help: "Calls of the management API."}, []string{"operation", "status"}),
	}
	a.huma.UseMiddleware(a.count, a.authenticate, a.admit)
	a.modelRoutes()
	a.gateRoutes()
	a.lifecycleRoutes()
	a.approvalRoutes()
	a.adapterRoutes()
	a.poolRoutes()
	a.tenantRoutes()
	a.keyRoutes()
	a.moneyRoutes()
	a.isolationRoutes(metrics)
	a.userRoutes(settings.SessionLife)
	a.reportRoutes()
	a.portalRoutes()
	a.playgroundRoute(settings.GatewayURL)
	a.webhookRoutes()
	return mux
}

func (a *api) count(ctx huma.Context, next func(huma.Context)) {
	next(ctx)
	a.calls.WithLabelValues(ctx.Operation().OperationID, strconv.Itoa(ctx.Status())).Inc()
}

type reply[T any] struct{ Body T }

// route registers "METHOD /path" under an operation id.
func route[In, Out any](a *api, pattern, id, summary string, handle func(context.Context, *In) (Out, error)) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, MaxBodyBytes: maxBodyBytes}
	huma.Register(a.huma, operation, func(ctx context.Context, in *In) (*reply[Out], error) {
		var out Out
		err := a.inTurn(ctx, kindOf(method, id), func(ctx context.Context) (err error) {
			out, err = handle(ctx, in)
			return err
		})
		if err != nil && ctx.Err() != nil { // read only by a caller that did not leave by itself
			return nil, huma.Error503ServiceUnavailable("control is stopping; try again when it is back")
		}
		if err != nil {
			return nil, a.statusOf(id, err)
		}
		return &reply[Out]{out}, nil
	})
}

func (a *api) statusOf(operation string, err error) error {
	_, hasStatus := errors.AsType[huma.StatusError](err)
	_, refused := errors.AsType[release.Refusal](err)
	switch {
	case hasStatus:
		return err
	case refused:
		return invalid(err)
	case errors.Is(err, store.ErrNotFound):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, store.ErrConflict):
		return huma.Error409Conflict(err.Error())
	case errors.Is(err, store.ErrTooSoon):
		return tooMany(err.Error(), store.RotationSpacing)
	case store.IsBadData(err):
		return invalid(errors.New("a value is out of range, or holds a character that can't be stored"))
	}
	a.log.Error("management call", "operation", operation, "error", err)
	return huma.Error500InternalServerError(err.Error())
}

// tooMany refuses a call that may be made again after a wait.
func tooMany(message string, wait time.Duration) error {
	return huma.ErrorWithHeaders(huma.Error429TooManyRequests(message), http.Header{"Retry-After": {seconds(wait)}})
}

func seconds(wait time.Duration) string { return strconv.Itoa(int(math.Ceil(wait.Seconds()))) }

// invalid marks err, if there is one, as the caller's fault.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return huma.Error422UnprocessableEntity(err.Error())
}

// Paging selects one page of a list.
type Paging struct {
	After string `query:"after" doc:"The next of the page before."`
	Limit int    `query:"limit" default:"100" minimum:"1" maximum:"1000"`
}

// List is one page.
type List[T any] struct {
	Items []T    `json:"items" nullable:"false"`
	Next  string `json:"next,omitempty" doc:"Pass it as after to get more. It is absent on the last page."`
}

func pageOf[T any](items []T, paging Paging, id func(T) string) List[T] {
	list := List[T]{Items: items}
	if len(items) == paging.Limit {
		list.Next = id(items[len(items)-1])
	}
	return list
}

// listOf is a whole list in one page, as view shows its items.
func listOf[T, View any](items []T, view func(T) View) List[View] {
	list := List[View]{Items: make([]View, 0, len(items))}
	for _, item := range items {
		list.Items = append(list.Items, view(item))
	}
	return list
}

// Searching narrows a list.
type Searching struct {
	Search string `query:"search" maxLength:"200" doc:"Only items whose id or name holds this text, in any case."`
}
