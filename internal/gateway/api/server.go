// Package api is the inference listener: routes, keys and body limits.
// It imports the gateway, selfservice, batch, observe, httpd, the dialects and packages of rules and values.
package api

import (
	"cmp"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway"
	"saltgate/internal/gateway/batch"
	"saltgate/internal/gateway/observe"
	"saltgate/internal/gateway/selfservice"
	"saltgate/internal/protocol/wire"
)

// Config tunes a Server.
type Config struct {
	Accounts *selfservice.Service
	Batches  *batch.Service // nil while they are off
	Pacing   wire.Pacing
	// MemoryBytes bounds what is held for requests at once: their bodies, decoded forms and assembled replies.
	MemoryBytes int64
	// AllowOrigins are the web pages that may call the API from a browser. "*" allows all.
	AllowOrigins []string
	Observer     *observe.Observer
}

// Server is the handler of the inference API.
type Server struct {
	gateway *gateway.Gateway
	config  Config
	shares  shares
	routes  []route
}

// New returns the inference API of a gateway.
func New(g *gateway.Gateway, config Config) *Server {
	s := &Server{gateway: g, config: config, shares: newShares(config.MemoryBytes)}
	s.routes = s.newRoutes()
	return s
}

// exchange is one request with what has become of it.
type exchange struct {
	w     http.ResponseWriter
	r     *http.Request
	out   *wire.Response
	route string // from the table, never the client's own path
	// parameter is the part of the path that the route leaves open.
	parameter string
	handle    func(*exchange) *infer.Error
	ticket    gateway.Ticket
	memory    *wire.Share
	uploading bool // it has waited for room for its body
	report    gateway.Report
	fail      func(*infer.Error)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if preflight := s.allowOrigin(w, r); preflight {
		return
	}
	x := &exchange{w: w, r: r, out: wire.NewResponse(w, s.config.Pacing), route: "unknown"}
	x.ticket.ID, x.ticket.Arrived = uuid.Must(uuid.NewV7()), time.Now()
	x.fail = func(err *infer.Error) { errorWriter(r)(x.out, err) }
	w.Header().Set("X-Request-Id", x.ticket.ID.String())
	x.startBodyTimeout()

	failure := contain(x, s.identify)
	noRoom := s.enter(x)
	defer x.memory.Release()
	failure = cmp.Or(failure, noRoom)
	if failure == nil {
		failure = contain(x, x.handle)
	}
	if failure != nil && noRoom == nil {
		x.paceUnreadBody()
	}
	x.restIfUnpaid()
	if failure != nil {
		s.paceFailure(x)
		x.fail(failure)
	}
	x.out.StopHeartbeat()
	s.record(x, failure)
	if failure != nil {
		x.discardBody()
	}
	if failure == nil && x.report.Usage != nil && x.report.Usage.Outcome != billing.Completed {
		// The client seemed gone, but may have closed only its sending half. Returning would end its reply as a success.
		panic(http.ErrAbortHandler)
	}
}

// contain turns a panic into a failure, which the client is told of and the log records.
func contain(x *exchange, step func(*exchange) *infer.Error) (failure *infer.Error) {
	defer func() {
		if value := recover(); value != nil {
			// Only the type: a panic's value can hold what the code was working on.
			cause := fmt.Errorf("panic of type %T\n%s", value, debug.Stack())
			failure = infer.Errorf(infer.Internal, "", "The gateway failed.").Because(cause)
		}
	}()
	return step(x)
}

// identify finds a request's route and its caller.
func (s *Server) identify(x *exchange) *infer.Error {
	found, failure := s.find(x)
	if failure != nil {
		return failure
	}
	x.handle = found.handle
	x.ticket, failure = s.gateway.Authenticate(x.r.Context(), x.ticket.ID, apiKey(x.r), found.scope)
	header := x.r.Header.Get
	x.ticket.Pin = gateway.Pin{
		Replica: header(tenant.ReplicaHeader),
		Rank:    header(tenant.RankHeader),
		Prefill: header(tenant.PrefillHeader),
		Adapter: header(tenant.AdapterHeader),
	}
	return failure
}

func (s *Server) record(x *exchange, failure *infer.Error) {
	s.config.Observer.Record(&observe.Request{Ticket: x.ticket, Report: x.report, Route: x.route, Header: x.r.Header, Failure: failure})
}

func apiKey(r *http.Request) string {
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key)
	}
	return r.Header.Get("X-Api-Key")
}
