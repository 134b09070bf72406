package probe

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"

	"saltgate/internal/domain/tenant"
	"saltgate/internal/protocol/wire"
)

// lineTimeout lets a CPU read a long prompt, or a model reason at length.
const lineTimeout = 10 * time.Minute

// Body is a request of the inference API, without its model.
type Body map[string]any

// Line sends requests to one replica, always in one trust group.
type Line struct {
	prober         *Prober
	model, replica string
}

// Line returns a line to a replica of a model.
func (p *Prober) Line(model, replica string) Line { return Line{p, model, replica} }

// Chat streams a chat to its end.
func (l Line) Chat(ctx context.Context, body Body) (Reply, error) {
	return l.stream(ctx, ChatPath, body, false)
}

// Complete streams a completion to its end.
func (l Line) Complete(ctx context.Context, body Body) (Reply, error) {
	return l.stream(ctx, CompletionsPath, body, false)
}

// Abandon hangs up on a completion at its first token.
func (l Line) Abandon(ctx context.Context, body Body) (Reply, error) {
	return l.stream(ctx, CompletionsPath, body, true)
}

// Embed returns a reply whose Vector is the text's embedding.
func (l Line) Embed(ctx context.Context, text string) (Reply, error) {
	return l.whole(ctx, embeddingsPath, Body{"input": text})
}

// Rerank returns a reply whose Vector is the score of each document.
func (l Line) Rerank(ctx context.Context, query string, documents ...string) (Reply, error) {
	return l.whole(ctx, rerankPath, Body{"query": query, "documents": documents})
}

func (l Line) post(ctx context.Context, path string, body Body, read func(*http.Response) error) error {
	ctx, cancel := context.WithTimeout(ctx, lineTimeout)
	defer cancel()
	keys, err := l.prober.systemKeys(ctx)
	if err != nil {
		return err
	}
	body["model"] = l.model
	return l.prober.send(ctx, keys.a, http.MethodPost, path, http.Header{tenant.ReplicaHeader: {l.replica}}, body, read)
}

func (l Line) whole(ctx context.Context, path string, body Body) (reply Reply, err error) {
	sent := time.Now()
	err = l.post(ctx, path, body, func(response *http.Response) error {
		var f frame
		if err := l.prober.decode(response, &f); err != nil {
			return err
		}
		return reply.add(&f, time.Since(sent))
	})
	return reply, err
}

func (l Line) stream(ctx context.Context, path string, fields Body, hangUp bool) (reply Reply, err error) {
	body := Body{"temperature": 0, "stream": true, "stream_options": Body{"include_usage": true}}
	maps.Copy(body, fields)
	sent := time.Now()
	err = l.post(ctx, path, body, func(response *http.Response) error {
		reply.ID = response.Header.Get("X-Request-Id")
		for events := wire.NewEventReader(response.Body); !hangUp || reply.FirstToken == 0; {
			var f frame
			switch data, err := events.Next(); {
			case errors.Is(err, context.DeadlineExceeded):
				return errBusy
			case err != nil:
				return errors.New("the gateway's stream broke off; see its log")
			case string(data) == "[DONE]":
				return nil
			case json.Unmarshal(data, &f) != nil:
				return l.prober.stranger(response)
			}
			if err := reply.add(&f, time.Since(sent)); err != nil {
				return err
			}
		}
		return nil
	})
	return reply, err
}
