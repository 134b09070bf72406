package api

import (
	"net/http"
	"slices"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/protocol/dialect/openrouter"
)

// accountRoutes are those of OpenRouter's API that reach no engine.
func (s *Server) accountRoutes() []route {
	return slices.Concat(s.catalogueRoutes(), s.keyRoutes(), []route{
		{http.MethodGet, "/api/v1/key", tenant.ScopeSelf, answer(http.StatusOK, s.showOwnKey)},
		{http.MethodGet, "/api/v1/auth/key", tenant.ScopeSelf, answer(http.StatusOK, s.showOwnKey)},
		{http.MethodGet, "/api/v1/generation", tenant.ScopeSelf, answer(http.StatusOK, s.showGeneration)},
		{http.MethodGet, "/api/v1/credits", tenant.ScopeUsage, answer(http.StatusOK, s.showCredits)},
		{http.MethodGet, "/api/v1/activity", tenant.ScopeUsage, answer(http.StatusOK, s.showActivity)},
	})
}

// answer sends what find returns. The document counts only without a failure.
func answer[Document any](status int, find func(*exchange) (Document, *infer.Error)) func(*exchange) *infer.Error {
	return func(x *exchange) *infer.Error {
		document, failure := find(x)
		if failure == nil {
			x.w.Header().Set("Cache-Control", "no-store") // each is one tenant's, and one holds a secret
			_ = x.out.JSON(status, document)              // nobody is left to tell
		}
		return failure
	}
}

func (s *Server) showOwnKey(x *exchange) (openrouter.Document, *infer.Error) {
	key, failure := s.config.Accounts.Key(x.r.Context(), x.ticket.Caller)
	return openrouter.CurrentKey(key, x.ticket.Caller.Tenant), failure
}

func (s *Server) showGeneration(x *exchange) (openrouter.Document, *infer.Error) {
	id, failure := openrouter.DecodeGenerationID(x.r.URL)
	if failure != nil {
		return nil, failure
	}
	statement, failure := s.config.Accounts.Request(x.r.Context(), x.ticket.Caller, id)
	return openrouter.Generation(id, statement), failure
}

func (s *Server) showCredits(x *exchange) (openrouter.Document, *infer.Error) {
	credits, failure := s.config.Accounts.Credits(x.r.Context(), x.ticket.Caller)
	return openrouter.Credits(credits), failure
}

func (s *Server) showActivity(x *exchange) (openrouter.Document, *infer.Error) {
	query, failure := openrouter.DecodeActivity(x.r.URL, x.ticket.Caller.Tenant.ID)
	if failure != nil {
		return nil, failure
	}
	days, failure := s.config.Accounts.Activity(x.r.Context(), x.ticket.Caller, query.Day, query.Key)
	return query.Answer(days), failure
}
