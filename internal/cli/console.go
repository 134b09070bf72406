package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control/api"
	"saltgate/internal/control/console"
	"saltgate/internal/control/signin"
	"saltgate/internal/domain/access"
	"saltgate/internal/store"
)

type consoleOptions struct {
	publicURL, publicGatewayURL string
	currency                    string
	sessionLife                 time.Duration
	oidc                        *signin.OIDC
	secretFile                  string
	grants                      string
}

func consoleFlags(cmd *cobra.Command, o *consoleOptions) {
	o.oidc, o.sessionLife = &signin.OIDC{Limits: signin.NewLimits()}, 12*time.Hour
	flags := cmd.Flags()
	urlFlag(cmd, &o.publicURL, "public-url", "where browsers find the console (default: its listener)")
	urlFlag(cmd, &o.publicGatewayURL, "public-gateway-url", "where tenants find the inference API, for the code that the portal shows (default: the gateway's URL)")
	flags.StringVar(&o.currency, "currency", "USD", "the name of the currency on pages and invoices")
	durationFlag(cmd, &o.sessionLife, time.Second, "session-life", "how long a sign-in lasts")
	urlFlag(cmd, &o.oidc.Issuer, "oidc-issuer", "an OpenID Connect provider to sign in with")
	flags.StringVar(&o.oidc.ClientID, "oidc-client-id", "", "the console's id at that provider")
	flags.StringVar(&o.secretFile, "oidc-client-secret-file", "", "a file with its secret there")
	flags.StringSliceVar(&o.oidc.Scopes, "oidc-scopes", []string{"openid", "email", "profile", "groups"}, "the scopes to ask for")
	flags.StringVar(&o.oidc.GroupsClaim, "oidc-groups-claim", "groups", "the claim of the ID token that lists a user's groups")
	flags.StringVar(&o.grants, "oidc-roles", "", "GROUP=ROLE[:TENANT], parted by semicolons: platform=administrator;team-*=member:*")
	flags.BoolVar(&o.oidc.SignUp, "signup", false, "give anyone whom the provider knows, and who has no role, a tenant of their own")
	amountFlag(cmd, &o.oidc.SignUpCredit, "signup-credit", "the credit with which such a tenant starts")
}

func urlFlag(cmd *cobra.Command, into *string, name, usage string) {
	cmd.Flags().Var(&parsed[string]{into: into, kind: "url", parse: func(text string) (string, error) {
		if address, err := url.Parse(text); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
			return "", errors.New("write a URL such as https://saltgate.example.com")
		}
		return text, nil
	}}, name, usage)
}

// check reads the settings of OIDC.
func (o *consoleOptions) check() error {
	if (o.oidc.Issuer == "") != (o.oidc.ClientID == "") || o.oidc.Issuer == "" && (o.oidc.SignUp || o.grants != "") {
		return wrongCall{errors.New("signing in with a provider, and signing up, need both --oidc-issuer and --oidc-client-id")}
	}
	for text := range strings.FieldsFuncSeq(o.grants, func(c rune) bool { return c == ';' || c == '\n' }) {
		grant, err := access.ParseGrant(strings.TrimSpace(text))
		if err != nil {
			return wrongCall{fmt.Errorf("--oidc-roles: %w", err)}
		}
		o.oidc.Grants = append(o.oidc.Grants, grant)
	}
	if o.secretFile != "" {
		secret, err := os.ReadFile(o.secretFile)
		if err != nil {
			return fmt.Errorf("--oidc-client-secret-file: %w", err)
		}
		o.oidc.ClientSecret = strings.TrimSpace(strings.TrimPrefix(string(secret), "\uFEFF"))
	}
	return nil
}

// around serves the console beside the management API.
func (o *consoleOptions) around(api http.Handler, p *process, db *store.Store, ownURL, gatewayURL string) http.Handler {
	config := console.Config{
		API: api, PublicURL: strings.TrimSuffix(cmp.Or(o.publicURL, ownURL), "/"), GatewayURL: strings.TrimSuffix(cmp.Or(o.publicGatewayURL, gatewayURL), "/"),
		Currency: o.currency, Log: p.log,
	}
	if o.oidc.Issuer != "" {
		o.oidc.RedirectURL, o.oidc.SessionLife, o.oidc.Store, config.OIDC = config.PublicURL+console.CallbackPath, o.sessionLife, db, o.oidc
	}
	return console.Handler(config)
}

func consoleCommand() *cobra.Command {
	type link struct {
		URL string `json:"url"`
	}
	return remote("console", "Print a link that signs you in to the console, once and within ten minutes", "saltgate console",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			made, err := api.Call[api.CreatedSession](cmd.Context(), control, http.MethodPost, "/v1/sign-in-links", nil)
			if err != nil {
				return err
			}
			return printOne(cmd, link{console.Link(control.URL, made.Token)}, []column[link]{{"open", func(l link) any { return l.URL }}})
		})
}
