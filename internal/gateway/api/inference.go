package api

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"saltgate/internal/domain/infer"
	"saltgate/internal/gateway"
	"saltgate/internal/protocol/dialect/anthropic"
	"saltgate/internal/protocol/wire"
)

// sessionHeaders are where clients name a conversation. Like prompt_cache_key, they only steer routing.
var sessionHeaders = []string{"X-Session-Id", "Session-Id", "Session_id", "X-Session-Affinity"}

// accountWide are the refusals that every other model would repeat.
var accountWide = []infer.Code{
	infer.InvalidAPIKey, infer.TenantSuspended, infer.RPMExceeded, infer.StreamsExceeded, infer.StoreUnavailable,
}

// run serves a request on its model, or on the first of its fallbacks that answers.
func (s *Server) run(dialect wire.Dialect) func(*exchange) *infer.Error {
	return func(x *exchange) *infer.Error {
		var newReply wire.NewReply
		screen := func() *infer.Error { return s.gateway.Screen(x.r.Context(), x.ticket) }
		req, failure := x.readRequest(screen, func(body []byte) (req *infer.Request, failure *infer.Error) {
			req, newReply, failure = dialect(body, x.out, x.memory)
			return req, failure
		})
		if failure != nil {
			return failure
		}
		for _, name := range sessionHeaders {
			req.CacheHint = cmp.Or(req.CacheHint, x.r.Header.Get(name))
		}

		for tried := 0; ; tried++ {
			failure := s.attempt(x, req, newReply(), tried)
			if failure == nil || tried == len(req.Fallbacks) || !x.mayFallBack(failure) {
				return failure
			}
			x.restIfUnpaid()
			if x.report.Usage != nil { // it was admitted, so its id belongs to its record
				s.record(x, failure)
				x.report, x.ticket.ID = gateway.Report{}, uuid.Must(uuid.NewV7())
				x.w.Header().Set("X-Request-Id", x.ticket.ID.String())
			}
			req.Model = req.Fallbacks[tried]
		}
	}
}

func (s *Server) attempt(x *exchange, req *infer.Request, reply infer.Reply, tried int) (failure *infer.Error) {
	previous := x.fail
	x.fail = reply.Fail
	x.report, failure = s.gateway.Serve(x.r.Context(), x.ticket, req, reply)
	if x.report.Usage == nil && tried > 0 {
		x.fail = previous // if a stream is open, only the reply that opened it can end it
	}
	return failure
}

// mayFallBack readies the response for another model, if one could do better.
func (x *exchange) mayFallBack(failure *infer.Error) bool {
	return !slices.Contains(accountWide, failure.Code) && x.r.Context().Err() == nil && x.out.Rewind()
}

func (s *Server) countTokens(x *exchange) *infer.Error {
	unscreened := func() *infer.Error { return nil } // counting is free, and under no cap
	req, failure := x.readRequest(unscreened, func(body []byte) (*infer.Request, *infer.Error) {
		return anthropic.DecodeCount(body, x.memory)
	})
	if failure != nil {
		return failure
	}
	tokens, failure := s.gateway.Count(x.r.Context(), x.ticket, req)
	if failure == nil {
		_ = anthropic.WriteCount(x.out, tokens) // nobody is left to tell
	}
	return failure
}
