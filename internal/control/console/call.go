package console

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"

	"saltgate/api/v1alpha1"
	"saltgate/internal/control/api"
	"saltgate/internal/domain/access"
	"saltgate/internal/store"
)

// inProcess reaches the management API without a socket, as if from a visitor's own address.
type inProcess struct {
	api        http.Handler
	remoteAddr string
}

func (t inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	r = r.Clone(r.Context())
	r.RemoteAddr = t.remoteAddr
	t.api.ServeHTTP(reply, r)
	return reply.Result(), nil
}

func (c *console) client(visit *http.Request, token string) api.Client {
	return api.Client{URL: "http://control", Token: token, Transport: inProcess{c.API, visit.RemoteAddr}}
}

// call passes a form's call on to the API, with the session's token in the place of its cookie.
func (c *console) call(w http.ResponseWriter, r *http.Request) {
	if token, ok := fromOwnPage(w, r); ok {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+token)
		http.StripPrefix("/call", c.API).ServeHTTP(w, r)
	}
}

// apply reads documents as saltgate apply does, since the API takes them only as JSON.
func (c *console) apply(w http.ResponseWriter, r *http.Request) {
	token, ok := fromOwnPage(w, r)
	if !ok {
		return
	}
	// Parsing YAML is costly, and anybody can derive a form's token from a cookie of their own making.
	client := c.client(r, token)
	who, err := api.Call[access.Principal](r.Context(), client, http.MethodGet, "/v1/self", nil)
	if err != nil {
		problem(w, statusOf(err, http.StatusInternalServerError), err.Error())
		return
	}
	if who.Role != access.Administrator {
		problem(w, http.StatusForbidden, "only an administrator can apply documents")
		return
	}

	var form struct{ Documents string }
	if json.NewDecoder(io.LimitReader(r.Body, 2*v1alpha1.MaxFileBytes)).Decode(&form) != nil {
		problem(w, http.StatusBadRequest, "the documents are too large")
		return
	}
	documents, err := v1alpha1.Parse([]byte(form.Documents))
	var applied api.List[store.Applied]
	if err == nil {
		path := "/v1/apply?" + r.URL.Query().Encode()
		applied, err = api.Call[api.List[store.Applied]](r.Context(), client, http.MethodPost, path, documents)
	}
	if err != nil {
		problem(w, statusOf(err, http.StatusUnprocessableEntity), err.Error())
		return
	}
	var summary string
	for _, a := range applied.Items {
		summary += a.Kind + " " + a.Name + ": " + a.Result + ". " + a.Note + "\n"
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]string{"summary": summary}) // nobody is left to tell
}

func statusOf(err error, otherwise int) int {
	if refused, is := errors.AsType[api.Problem](err); is {
		return refused.Status
	}
	return otherwise
}

func problem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"status": status, "detail": detail}) // nobody is left to tell
}
