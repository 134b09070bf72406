package api

import (
	"net/http"
	"strings"

	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/dialect/anthropic"
	"saltgate/internal/protocol/dialect/openai"
	"saltgate/internal/protocol/dialect/openrouter"
	"saltgate/internal/protocol/wire"
)

// route is one method of one path. A path may have one {parameter}, which can span slashes as a
// model's id does. Of several paths that match, the first in the table wins.
type route struct {
	method, path, scope string
	handle              func(*exchange) *infer.Error
}

func (r route) match(path string) (parameter string, matches bool) {
	prefix, rest, varies := strings.Cut(r.path, "{")
	if !varies {
		return "", path == r.path
	}
	_, suffix, _ := strings.Cut(rest, "}")
	parameter, begins := strings.CutPrefix(path, prefix)
	parameter, ends := strings.CutSuffix(parameter, suffix)
	return parameter, begins && ends && parameter != ""
}

// find sets the exchange's route and parameter, and returns the route.
func (s *Server) find(x *exchange) (route, *infer.Error) {
	path := strings.TrimSuffix(x.r.URL.Path, "/")
	var methods []string
	for _, r := range s.routes {
		parameter, matches := r.match(path)
		if !matches || methods != nil && r.path != x.route {
			continue
		}
		if x.route, x.parameter = r.path, parameter; r.method == x.r.Method {
			return r, nil
		}
		methods = append(methods, r.method)
	}
	if methods == nil {
		return route{}, infer.Errorf(infer.NotFound, "", "There is no route %.100q. The API's base URL ends in /v1, or in /api/v1 for OpenRouter's clients.", path)
	}
	x.w.Header().Set("Allow", strings.Join(methods, ", "))
	return route{}, infer.Errorf(infer.MethodNotAllowed, "", "%s takes only %s.", x.route, strings.Join(methods, " or "))
}

func isAnthropic(r *http.Request) bool { return r.Header.Get(anthropic.VersionHeader) != "" }

// errorWriter needs no route, so that a wrong one is also refused in its caller's dialect.
func errorWriter(r *http.Request) func(*wire.Response, *infer.Error) {
	switch path := r.URL.Path; {
	case strings.HasPrefix(strings.TrimPrefix(path, "/api"), "/v1/messages"), strings.HasPrefix(path, "/v1/models") && isAnthropic(r):
		return anthropic.WriteError
	case strings.HasPrefix(path, "/api/"):
		return openrouter.WriteError
	}
	return openai.WriteError
}
