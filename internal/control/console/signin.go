package console

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"saltgate/internal/control/api"
	"saltgate/internal/control/signin"
)

// CallbackPath is where an identity provider sends its users back to.
const CallbackPath = "/sign-in/oidc/callback"

const sessionCookie, providerCookie = "saltgate_session", "saltgate_oidc"

// Link is the address at which a code signs its holder in.
func Link(consoleURL, code string) string {
	return strings.TrimSuffix(consoleURL, "/") + "/sign-in/link?code=" + url.QueryEscape(code)
}

func cookie(r *http.Request, name string) string {
	if found, err := r.Cookie(name); err == nil {
		return found.Value
	}
	return ""
}

// setCookie with no life makes one that lasts as long as the browser runs.
func (c *console) setCookie(w http.ResponseWriter, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(c.PublicURL, "https:"),
	})
}

func (c *console) signInPage(w http.ResponseWriter, status int, message string) {
	c.pages.render(w, c.Log, status, "sign-in", &view{Title: "Sign in", D: data{"Message": message, "OIDC": c.OIDC != nil}})
}

// signIn makes a handler of a way to get a session's token.
func (c *console) signIn(begin func(*http.Request) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 4<<10)
		token, err := begin(r)
		switch status := statusOf(err, http.StatusBadRequest); {
		case err == nil:
			c.setCookie(w, sessionCookie, token, 0)
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case status == http.StatusUnauthorized, status == http.StatusNotFound:
			c.signInPage(w, http.StatusUnauthorized, "That token or link is wrong, used up or expired. saltgate console prints a new link.")
		case status == http.StatusTooManyRequests, errors.Is(err, signin.ErrTooOften):
			w.Header().Set("Retry-After", "10")
			c.signInPage(w, http.StatusTooManyRequests, sentence(err))
		case errors.Is(err, signin.ErrNoRole):
			c.signInPage(w, http.StatusForbidden, sentence(err))
		default:
			c.signInPage(w, status, sentence(err))
		}
	}
}

func (c *console) signInRoutes(mux *http.ServeMux) {
	with := func(field string) http.HandlerFunc {
		return c.signIn(func(r *http.Request) (string, error) {
			credential := strings.Join(strings.Fields(r.FormValue(field)), "")
			client := c.client(r, credential)
			session, err := api.Call[api.CreatedSession](r.Context(), client, http.MethodPost, "/v1/sessions", nil)
			return session.Token, err
		})
	}
	mux.HandleFunc("GET /sign-in", func(w http.ResponseWriter, _ *http.Request) { c.signInPage(w, http.StatusOK, "") })
	mux.Handle("POST /sign-in", with("token"))
	mux.Handle("GET /sign-in/link", with("code"))
	if c.OIDC == nil {
		return
	}
	mux.HandleFunc("GET /sign-in/oidc", func(w http.ResponseWriter, r *http.Request) {
		address, secret, err := c.OIDC.Begin(r.Context())
		if err != nil {
			c.Log.Error("sign-in", "error", err)
			c.signInPage(w, http.StatusBadGateway, "The identity provider does not answer. Control's log says more.")
			return
		}
		c.setCookie(w, providerCookie, secret, 10*time.Minute)
		http.Redirect(w, r, address, http.StatusSeeOther)
	})
	mux.Handle("GET "+CallbackPath, c.signIn(func(r *http.Request) (string, error) {
		if r.FormValue("error") != "" {
			return "", errors.New("the identity provider did not sign you in")
		}
		secret := cookie(r, providerCookie)
		return c.OIDC.Finish(r.Context(), r.RemoteAddr, secret, r.FormValue("state"), r.FormValue("code"))
	}))
}
