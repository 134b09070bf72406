package server

import (
	"cmp"
	"net/http"
	"time"

	"saltgate/internal/dialect/anthropic"
	"saltgate/internal/dialect/openai"
	"saltgate/internal/dialect/responses"
	"saltgate/internal/infer"
	"saltgate/internal/tenant"
	"saltgate/internal/wire"
)

func (s *Server) newRoutes() []route {
	return []route{
		{http.MethodPost, "/v1/chat/completions", tenant.ScopeChat, s.generate(openAI(openai.DecodeChat))},
		{http.MethodPost, "/v1/completions", tenant.ScopeCompletions, s.generate(openAI(openai.DecodeCompletion))},
		{http.MethodPost, "/v1/responses", tenant.ScopeChat, s.generate(responses.Accept)},
		{http.MethodPost, "/v1/messages", tenant.ScopeChat, s.generate(anthropic.Accept)},
		{http.MethodPost, "/v1/messages/count_tokens", tenant.ScopeChat, s.countTokens},
		{http.MethodGet, "/v1/models", tenant.ScopeModels, s.listModels},
		{http.MethodGet, "/v1/models/{id}", tenant.ScopeModels, s.showModel},
		{http.MethodGet, "/v1/isolation", tenant.ScopeModels, s.showIsolation},
		{http.MethodGet, "/v1/system/salts", tenant.ScopeModels, s.sampleSalts},
	}
}

// dialect decodes a body, and returns with the request what writes its reply to out.
type dialect func(body []byte, out *wire.Response, memory *wire.Share) (*infer.Request, infer.Reply, *infer.Error)

func openAI(decode func([]byte) (*infer.Request, *infer.Error)) dialect {
	return func(body []byte, out *wire.Response, memory *wire.Share) (*infer.Request, infer.Reply, *infer.Error) {
		req, failure := decode(body)
		if failure != nil {
			return nil, nil, failure
		}
		return req, openai.NewReply(out, req, memory), nil
	}
}

// sessionHeaders are where clients name a conversation. Like prompt_cache_key, they only steer routing.
var sessionHeaders = []string{"X-Session-Id", "Session-Id", "Session_id", "X-Session-Affinity"}

func (s *Server) generate(accept dialect) func(*exchange) *infer.Error {
	return func(x *exchange) *infer.Error {
		memory := s.memory.Share()
		defer memory.Release()
		body, failure := x.readBody(memory)
		if failure != nil {
			return failure
		}
		req, reply, failure := accept(body, x.out, memory)
		if failure != nil {
			return failure
		}
		for _, name := range sessionHeaders {
			req.CacheHint = cmp.Or(req.CacheHint, x.r.Header.Get(name))
		}
		x.fail = reply.Fail
		x.usage, failure = s.gateway.Serve(x.r.Context(), x.ticket, req, reply)
		return failure
	}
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

func (s *Server) listModels(x *exchange) *infer.Error {
	_ = openai.WriteModels(x.out, s.gateway.Models(x.ticket)) // nobody is left to tell
	return nil
}

func (s *Server) showModel(x *exchange) *infer.Error {
	model, failure := s.gateway.Model(x.ticket, x.parameter)
	if failure == nil {
		_ = openai.WriteModel(x.out, model) // nobody is left to tell
	}
	return failure
}

func (s *Server) showIsolation(x *exchange) *infer.Error {
	models, failure := s.gateway.Isolation(x.r.Context(), x.ticket)
	if failure == nil {
		_ = x.out.JSON(http.StatusOK, map[string]any{"object": "list", "data": models}) // nobody is left to tell
	}
	return failure
}

func (s *Server) sampleSalts(x *exchange) *infer.Error {
	sample, failure := s.gateway.SampleSalts(x.ticket)
	if failure == nil {
		_ = x.out.JSON(http.StatusOK, sample) // nobody is left to tell
	}
	return failure
}
