package api

import (
	"net/http"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/protocol/dialect/openrouter"
)

func (s *Server) keyRoutes() []route {
	return []route{
		{http.MethodGet, "/api/v1/keys", tenant.ScopeKeys, answer(http.StatusOK, s.listKeys)},
		{http.MethodPost, "/api/v1/keys", tenant.ScopeKeys, answer(http.StatusCreated, s.createKey)},
		{http.MethodGet, "/api/v1/keys/{hash}", tenant.ScopeKeys, answer(http.StatusOK, s.showKey)},
		{http.MethodPatch, "/api/v1/keys/{hash}", tenant.ScopeKeys, answer(http.StatusOK, s.updateKey)},
		{http.MethodDelete, "/api/v1/keys/{hash}", tenant.ScopeKeys, answer(http.StatusOK, s.deleteKey)},
	}
}

func (s *Server) listKeys(x *exchange) (openrouter.Document, *infer.Error) {
	withDisabled, offset, failure := openrouter.DecodeKeyList(x.r.URL, x.ticket.Caller.Tenant.ID)
	if failure != nil {
		return nil, failure
	}
	keys, failure := s.config.Accounts.Keys(x.r.Context(), x.ticket.Caller, withDisabled, offset)
	return openrouter.KeyList(keys), failure
}

func (s *Server) createKey(x *exchange) (openrouter.Document, *infer.Error) {
	body, failure := x.readDocument()
	if failure != nil {
		return nil, failure
	}
	order, failure := openrouter.DecodeKeyOrder(body, x.ticket.Caller.Tenant.ID)
	if failure != nil {
		return nil, failure
	}
	key, secret, failure := s.config.Accounts.CreateKey(x.r.Context(), x.ticket.Caller, order)
	return openrouter.CreatedKey(key, secret), failure
}

func (s *Server) showKey(x *exchange) (openrouter.Document, *infer.Error) {
	key, failure := s.config.Accounts.ShowKey(x.r.Context(), x.ticket.Caller, tenant.ParseHash(x.parameter))
	return openrouter.Key(key), failure
}

func (s *Server) updateKey(x *exchange) (openrouter.Document, *infer.Error) {
	body, failure := x.readDocument()
	if failure != nil {
		return nil, failure
	}
	edit, failure := openrouter.DecodeKeyEdit(body)
	if failure != nil {
		return nil, failure
	}
	key, failure := s.config.Accounts.UpdateKey(x.r.Context(), x.ticket.Caller, tenant.ParseHash(x.parameter), edit)
	return openrouter.Key(key), failure
}

func (s *Server) deleteKey(x *exchange) (openrouter.Document, *infer.Error) {
	return openrouter.DeletedKey(), s.config.Accounts.DeleteKey(x.r.Context(), x.ticket.Caller, tenant.ParseHash(x.parameter))
}
