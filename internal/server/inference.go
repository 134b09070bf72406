package server

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"saltgate/internal/dialect/anthropic"
	"saltgate/internal/gateway"
	"saltgate/internal/infer"
	"saltgate/internal/wire"
)

// sessionHeaders are where clients name a conversation. Like prompt_cache_key, they only steer routing.
var sessionHeaders = []string{"X-Session-Id", "Session-Id", "Session_id", "X-Session-Affinity"}

// accountWide are the refusals that every other model would repeat.
var accountWide = []infer.Code{infer.InvalidAPIKey, infer.TenantSuspended, infer.RPMExceeded, infer.StreamsExceeded, infer.StoreUnavailable}

// run serves a request on its model, or on the first of its fallbacks that answers.
func (s *Server) run(dialect wire.Dialect) func(*exchange) *infer.Error {
	return func(x *exchange) *infer.Error {
		memory := s.memory.Share()
		defer memory.Release()
		body, failure := x.readBody(memory)
		if failure != nil {
			return failure
		}
		for tried := 0; ; tried++ {
			more, failure := s.attempt(x, dialect, body, tried)
			if failure == nil || !more || slices.Contains(accountWide, failure.Code) || x.r.Context().Err() != nil || !x.out.Rewind() {
				return failure
			}
			if x.report.Usage != nil { // it was admitted, so its id belongs to its record
				s.record(x, failure)
				x.report, x.ticket.ID = gateway.Report{}, uuid.Must(uuid.NewV7())
				x.w.Header().Set("X-Request-Id", x.ticket.ID.String())
			}
		}
	}
}

// attempt decodes the body anew, since a reply that has begun can't be used for another model.
func (s *Server) attempt(x *exchange, dialect wire.Dialect, body []byte, tried int) (more bool, failure *infer.Error) {
	memory := s.memory.Share()
	defer memory.Release()
	req, reply, failure := dialect(body, x.out, memory)
	if failure != nil {
		return false, failure
	}
	if tried > 0 {
		req.Model = req.Fallbacks[tried-1]
	}
	for _, name := range sessionHeaders {
		req.CacheHint = cmp.Or(req.CacheHint, x.r.Header.Get(name))
	}
	x.ticket.Memory = memory
	previous := x.fail
	x.fail = reply.Fail
	if x.report, failure = s.gateway.Serve(x.r.Context(), x.ticket, req, reply); x.report.Usage == nil && tried > 0 {
		x.fail = previous // if a stream is open, only the reply that opened it can end it
	}
	return tried < len(req.Fallbacks), failure
}

func (x *exchange) readBody(memory *wire.Share) ([]byte, *infer.Error) {
	body, failure := wire.ReadBody(x.w, x.r, memory)
	if failure == nil {
		_ = http.NewResponseController(x.w).SetReadDeadline(time.Time{}) // or it would cut a long reply
		x.ticket.BodyBytes = len(body)
	}
	return body, failure
}

func (s *Server) countTokens(x *exchange) *infer.Error {
	memory := s.memory.Share()
	defer memory.Release()
	body, failure := x.readBody(memory)
	if failure != nil {
		return failure
	}
	req, failure := anthropic.DecodeCount(body)
	if failure != nil {
		return failure
	}
	tokens, failure := s.gateway.Count(x.r.Context(), x.ticket, req)
	if failure == nil {
		_ = anthropic.WriteCount(x.out, tokens) // nobody is left to tell
	}
	return failure
}
