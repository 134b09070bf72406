// Package console is the operator's pages and the tenants' portal. It has no rights of its own: each page and
// each form calls the management API with its visitor's session. It imports api, signin and what they return.
package console

import (
	"crypto/sha256"
	"crypto/subtle"
	"embed"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"saltgate/internal/control/signin"
	"saltgate/internal/domain/fair"
)

// Config is what the console works with.
type Config struct {
	API http.Handler
	// PublicURL is the console's own address, and GatewayURL that of the inference API, as their users see them.
	PublicURL, GatewayURL string
	Currency              string
	OIDC                  *signin.OIDC // nil without a provider
	Log                   *slog.Logger
}

type console struct {
	Config
	pages templates
	// A tenant's visitors hold one of these for each page or export that is being made or sent.
	pageSlots, exportSlots *fair.Slots
}

//go:embed assets
var assets embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Handler serves the console, and the management API under its own paths.
func Handler(config Config) http.Handler {
	c := &console{
		Config: config, pages: parseTemplates(),
		pageSlots:   fair.NewSlots(maxPages, maxTenantPages, maxWaiting),
		exportSlots: fair.NewSlots(maxExports, maxTenantExports, maxWaiting),
	}
	pages := http.NewServeMux()
	pages.Handle("GET /assets/{file}", http.FileServerFS(assets))
	c.signInRoutes(pages)
	c.operatorPages(pages)
	c.tenantPages(pages)
	pages.HandleFunc("/call/v1/", c.call)
	pages.HandleFunc("POST /call/apply", c.apply)

	origins := http.NewCrossOriginProtection()
	_ = origins.AddTrustedOrigin(config.PublicURL) // behind a proxy that changes the host; one with a path is no origin
	guarded := origins.Handler(pages)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("X-Content-Type-Options", "nosniff")
		if strings.HasPrefix(r.URL.Path, "/v1/") || strings.HasPrefix(r.URL.Path, "/openapi") {
			config.API.ServeHTTP(w, r)
			return
		}
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		guarded.ServeHTTP(w, r)
	})
}

// formToken is what a page's script sends with each call, and what no other site can know.
func formToken(session string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte("form "+session)))
}

// fromOwnPage answers a call that is not, and returns the session's token otherwise.
func fromOwnPage(w http.ResponseWriter, r *http.Request) (token string, ok bool) {
	token = cookie(r, sessionCookie)
	if token == "" || subtle.ConstantTimeCompare([]byte(r.Header.Get("X-Form-Token")), []byte(formToken(token))) != 1 {
		problem(w, http.StatusForbidden, "this page is out of date; load it again")
		return "", false
	}
	return token, true
}
