package console

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/access"
)

//go:embed pages
var pageFiles embed.FS

// templates has each page, joined to the layout and the parts that all share.
type templates map[string]*template.Template

func parseTemplates() templates {
	shared := template.Must(template.New("").Funcs(formats).ParseFS(pageFiles, "pages/layout/*.html"))
	files, _ := fs.Glob(pageFiles, "pages/*.html") // a constant
	pages := templates{}
	for _, file := range files {
		pages[strings.TrimSuffix(strings.TrimPrefix(file, "pages/"), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(pageFiles, file))
	}
	return pages
}

func (t templates) render(w http.ResponseWriter, log *slog.Logger, status int, name string, v *view) {
	var page bytes.Buffer
	if err := t[name].ExecuteTemplate(&page, "layout", v); err != nil {
		log.Error("render a page", "page", name, "error", err)
		http.Error(w, "The page could not be made. Control's log says why.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // nobody is left to tell
}

type data = map[string]any

// view is one visit to a page: what its template is given, and what fetches that.
type view struct {
	Who                  access.Principal
	Title, Path          string
	Tenant               string // whose portal this is
	FormToken            string
	Currency, GatewayURL string
	Query                url.Values
	D                    data

	request *http.Request
	client  api.Client
	err     error // of the first call that failed; later ones are not made
}

// Admin and Owner say which forms to show. It is the API that refuses.
func (v *view) Admin() bool { return v.Who.Role == access.Administrator }
func (v *view) Owner() bool { return v.Admin() || v.Who.Role == access.Owner }

// Portal is the address of the tenant's first page, and API that of the tenant in the API.
func (v *view) Portal() string { return api.Path("/t/%s", v.Tenant) }
func (v *view) API() string    { return api.Path("/v1/tenants/%s", v.Tenant) }

// Days is the span of a report.
func (v *view) Days() int {
	days, _ := strconv.Atoi(v.Query.Get("days"))
	return min(max(cmp.Or(days, 30), 1), 400)
}

// With is this page's query with one setting changed. Any but the page's own cursor starts from the first page.
func (v *view) With(name string, value any) string {
	query := v.request.URL.Query()
	query.Del("after")
	query.Set(name, fmt.Sprint(value))
	return "?" + query.Encode()
}

func get[T any](v *view, path string) (value T) {
	if v.err == nil {
		value, v.err = api.Call[T](v.request.Context(), v.client, http.MethodGet, path, nil)
	}
	return value
}

func list[T any](v *view, path string) []T { return get[api.List[T]](v, path).Items }

const pageRows = "50"

// paged fetches the page of a list that the visitor has asked for, and searched for.
func paged[T any](v *view, path string, more ...string) api.List[T] {
	query := url.Values{"limit": {pageRows}, "after": {v.Query.Get("after")}, "search": {strings.TrimSpace(v.Query.Get("search"))}}
	return get[api.List[T]](v, path+"?"+strings.Join(append(more, query.Encode()), "&"))
}

// visit returns nil once it has sent a stranger to sign in.
func (c *console) visit(w http.ResponseWriter, r *http.Request) *view {
	token := cookie(r, sessionCookie)
	v := &view{
		Path: r.URL.EscapedPath(), Tenant: r.PathValue("tenant"), FormToken: formToken(token), Currency: c.Currency, GatewayURL: c.GatewayURL,
		Query: r.URL.Query(), request: r, client: c.client(r, token),
	}
	if v.Who = get[access.Principal](v, "/v1/self"); statusOf(v.err, 0) == http.StatusUnauthorized {
		http.Redirect(w, r, "/sign-in", http.StatusSeeOther)
		return nil
	}
	return v
}

func (c *console) fail(w http.ResponseWriter, v *view) {
	status := statusOf(v.err, http.StatusInternalServerError)
	v.Title, v.Tenant, v.D = http.StatusText(status), v.Who.Tenant, data{"Message": sentence(v.err)}
	c.pages.render(w, c.Log, status, "failure", v)
}

// page serves a template with what fetch returns.
func (c *console) page(mux *http.ServeMux, pattern, name, title string, fetch func(*view) data) {
	mux.HandleFunc("GET "+pattern, c.serve(c.pageSlots, func(w http.ResponseWriter, r *http.Request, v *view) {
		if pattern == "/{$}" && v.Who.Tenant != "" {
			http.Redirect(w, r, api.Path("/t/%s", v.Who.Tenant), http.StatusSeeOther)
			return
		}
		v.Title = title
		if v.D = fetch(v); v.err != nil {
			c.fail(w, v)
			return
		}
		c.pages.render(w, c.Log, http.StatusOK, name, v)
	}))
}
