package probe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"saltgate/internal/infer"
	"saltgate/internal/isolation"
	"saltgate/internal/tenant"
)

const (
	// callTimeout is long, since a probe waits in a busy engine's queue.
	callTimeout   = 2 * time.Minute
	maxReplyBytes = 1 << 20
	// A control keeps its keys only in memory, so those of one that has ended lapse by themselves.
	keyLife, keyUse = 25 * time.Hour, 24 * time.Hour
)

// keyPair is two system keys, each with a trust group of its own.
type keyPair struct {
	a, b    string
	renewAt time.Time
}

func (p *Prober) systemKeys(ctx context.Context) (keyPair, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); now.After(p.keys.renewAt) {
		fresh := keyPair{tenant.NewAPIKey(), tenant.NewAPIKey(), now.Add(keyUse)}
		if err := p.store.CreateSystemKeys(ctx, now.Add(keyLife), tenant.HashToken(fresh.a), tenant.HashToken(fresh.b)); err != nil {
			return keyPair{}, fmt.Errorf("make system keys: %w", err)
		}
		p.keys = fresh
	}
	return p.keys, nil
}

func (p *Prober) read(ctx context.Context, key string, subject Subject, t isolation.Trial, first bool, text string) (isolation.Reading, error) {
	body := map[string]map[string]any{
		chat:        {"max_tokens": 1, "messages": []map[string]string{{"role": "user", "content": text}}},
		completions: {"max_tokens": 1, "prompt": text},
		embeddings:  {"input": text},
		rerank:      {"query": "a", "documents": []string{text}},
	}[t.Endpoint]
	body["model"] = subject.Model
	pin := http.Header{tenant.ReplicaHeader: {subject.Replica}, tenant.AdapterHeader: {t.Adapter}}
	if t.Decoder != "" {
		if pin.Set(tenant.ReplicaHeader, t.Decoder); first {
			pin.Set(tenant.PrefillHeader, subject.Replica)
		}
	}
	if subject.Cache.Ranks > 1 {
		pin.Set(tenant.RankHeader, strconv.Itoa(t.Rank))
	}
	var reply struct {
		Usage struct {
			Prompt  int64 `json:"prompt_tokens"`
			Details struct {
				Cached *int64 `json:"cached_tokens"`
			} `json:"prompt_tokens_details"`
		} `json:"usage"`
	}
	err := p.call(ctx, key, http.MethodPost, t.Endpoint, pin, body, &reply)
	return isolation.Reading{Prompt: reply.Usage.Prompt, Cached: reply.Usage.Details.Cached}, err
}

// refusal is a gateway's error reply.
type refusal struct {
	Code    infer.Code `json:"code"`
	Message string     `json:"message"`
}

type errorReply struct {
	Error *refusal `json:"error"`
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the gateway answered %s: %s", r.Code, r.Message)
}

func (p *Prober) call(ctx context.Context, key, method, path string, header http.Header, body, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return p.send(ctx, key, method, path, header, body, func(response *http.Response) error {
		var whole jsontext.Value
		var refused errorReply
		if err := p.decode(response, &whole); err != nil {
			return err
		}
		if json.Unmarshal(whole, &refused) == nil && refused.Error != nil { // a heartbeat had sent the status
			return refused.Error
		}
		if json.Unmarshal(whole, reply) != nil {
			return p.stranger(response)
		}
		return nil
	})
}

func (p *Prober) decode(response *http.Response, reply any) error {
	if json.UnmarshalRead(io.LimitReader(response.Body, maxReplyBytes), reply) != nil {
		return p.stranger(response)
	}
	return nil
}

func (p *Prober) stranger(response *http.Response) error {
	return fmt.Errorf("%s answered %s, and not as a gateway does; check control's --gateway-url", p.gatewayURL, response.Status)
}

var errBusy = errors.New("the engine is too busy to answer")

// send hands read a response whose status is 200, and returns any other as an error.
func (p *Prober) send(ctx context.Context, key, method, path string, header http.Header, body any, read func(*http.Response) error) error {
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body, json.Deterministic(true)) // plain values
	}
	request, err := http.NewRequestWithContext(ctx, method, p.gatewayURL+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	maps.Copy(request.Header, header)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := p.transport.RoundTrip(request)
	if errors.Is(err, context.DeadlineExceeded) {
		return errBusy
	}
	if err != nil {
		return fmt.Errorf("no gateway answers at %s; start one, or set control's --gateway-url", p.gatewayURL)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return read(response)
	}

	var refused errorReply
	if p.decode(response, &refused) != nil || refused.Error == nil {
		return p.stranger(response)
	}
	if refused.Error.Code == infer.InvalidAPIKey { // as after a restore from a backup
		p.mu.Lock()
		defer p.mu.Unlock()
		p.keys.renewAt = time.Now().Add(min(time.Minute, time.Until(p.keys.renewAt)))
	}
	return refused.Error
}
