package manage

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"saltgate/internal/tenant"
)

// playgroundKeyLife is short, because a key that control has forgotten stays in its tenant's list until then.
const playgroundKeyLife = time.Hour

// playground passes a signed-in user's chat to a gateway, under a key of the tenant that only control's memory holds.
// So it is admitted, salted and billed like any other, and nobody keeps a key after signing out.
type playground struct {
	*api
	gatewayURL string

	mu   sync.Mutex
	keys map[[2]string]playgroundKey // by tenant and user: two users must not share a cache
}

type playgroundKey struct {
	secret  string
	renewAt time.Time
}

func (p *playground) key(ctx context.Context, tenantID string, renew bool) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now, holder := time.Now(), [2]string{tenantID, actor(ctx)}
	maps.DeleteFunc(p.keys, func(_ [2]string, key playgroundKey) bool { return now.After(key.renewAt) })
	if key, held := p.keys[holder]; held && !renew {
		return key.secret, nil
	}
	secret, expiry := tenant.NewAPIKey(), now.Add(playgroundKeyLife)
	key := tenant.Key{TenantID: tenantID, Name: "Playground of " + actor(ctx), Scopes: []string{tenant.ScopeChat}, BudgetReset: tenant.NeverReset, ExpiresAt: &expiry}
	key.Name = strings.ToValidUTF8(key.Name[:min(len(key.Name), 200)], "")
	if _, err := p.store.CreateKey(ctx, actor(ctx), key, tenant.HashToken(secret)); err != nil {
		return "", err
	}
	p.keys[holder] = playgroundKey{secret, expiry.Add(-5 * time.Minute)}
	return secret, nil
}

func (p *playground) ask(ctx context.Context, tenantID string, body []byte, renew bool) (*http.Response, error) {
	secret, err := p.key(ctx, tenantID, renew)
	if err != nil {
		return nil, p.statusOf("playground", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(p.gatewayURL, "/")+"/v1/chat/completions", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+secret)
	response, err := noRedirects.Do(request)
	if err != nil {
		return nil, huma.Error503ServiceUnavailable("the gateway does not answer; check control's --gateway-url")
	}
	if response.StatusCode == http.StatusUnauthorized && !renew { // the key has been revoked
		response.Body.Close()
		return p.ask(ctx, tenantID, body, true)
	}
	return response, nil
}

func (a *api) playgroundRoute(gatewayURL string) {
	p := &playground{api: a, gatewayURL: gatewayURL, keys: map[[2]string]playgroundKey{}}
	operation := huma.Operation{
		Method: http.MethodPost, Path: "/v1/tenants/{tenant}/playground", OperationID: "playground", MaxBodyBytes: maxBodyBytes,
		Summary: "Send a chat completion through a gateway, at the tenant's expense; its reply comes back as it is",
	}
	huma.Register(a.huma, operation, func(ctx context.Context, in *struct {
		OfTenant
		RawBody []byte // only the gateway reads it, so that no error of ours can quote it
	}) (*huma.StreamResponse, error) {
		response, err := p.ask(ctx, in.Tenant, bytes.Clone(in.RawBody), false) //nolint:bodyclose // the stream does
		if err != nil {
			return nil, err
		}
		return &huma.StreamResponse{Body: func(out huma.Context) {
			defer response.Body.Close()
			for _, name := range []string{"Content-Type", "Cache-Control", "X-Accel-Buffering", "X-Request-Id", "Retry-After"} {
				if value := response.Header.Get(name); value != "" {
					out.SetHeader(name, value)
				}
			}
			out.SetStatus(response.StatusCode)
			_, _ = io.Copy(flushing{out.BodyWriter().(http.ResponseWriter)}, response.Body) // a reply that is cut short lacks its end
		}}, nil
	})
}

type flushing struct{ to http.ResponseWriter }

func (f flushing) Write(data []byte) (int, error) {
	n, err := f.to.Write(data)
	if err == nil {
		err = http.NewResponseController(f.to).Flush()
	}
	return n, err
}
