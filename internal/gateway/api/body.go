package api

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"saltgate/internal/domain/infer"
	"saltgate/internal/gateway"
	"saltgate/internal/protocol/wire"
)

const (
	bodyTimeout = time.Minute
	// maxDocumentBytes bounds a body that describes a key or a batch.
	maxDocumentBytes = 64 << 10
	// undeclaredBytes is the room that a body of unknown length waits for. Its memory is charged as it arrives.
	undeclaredBytes = 1 << 20
	// copiesOfARequest are held while it runs: as it was decoded, and as it is sent to an engine.
	copiesOfARequest = 2
)

type decoder func(body []byte) (*infer.Request, *infer.Error)

// readRequest receives, inflates and decodes a request for a model. A heavy one waits for room and must pass
// screen. It is decoded in a turn at the CPU, which it keeps for being counted.
func (x *exchange) readRequest(screen func() *infer.Error, decode decoder) (*infer.Request, *infer.Error) {
	if x.mayBeHeavy() {
		if refusal := x.awaitUpload(x.r.Context()); refusal != nil {
			return nil, refusal
		}
		if refusal := screen(); refusal != nil {
			return nil, refusal
		}
	}
	body, failure := x.receive(wire.MaxBodyBytes)
	if failure != nil {
		return nil, failure
	}
	defer body.Release()
	if !body.Within(gateway.LightBodyBytes) {
		if refusal := x.ticket.Intake.AwaitTurn(x.r.Context()); refusal != nil {
			return nil, refusal
		}
		// Again, since the requests that were ahead of it may have used up a cap.
		if refusal := screen(); refusal != nil {
			return nil, refusal
		}
	}

	content, failure := body.Inflate()
	if failure != nil {
		return nil, failure
	}
	x.ticket.BodyBytes = len(content)
	req, failure := decode(content)
	if failure != nil {
		return nil, failure
	}
	body.Release()
	return req, x.memory.Take(copiesOfARequest * req.Bytes())
}

func (x *exchange) mayBeHeavy() bool {
	length := x.r.ContentLength
	return length < 0 || length > gateway.LightBodyBytes || x.r.Header.Get("Content-Encoding") != ""
}

// awaitUpload waits until the tenant has room for the body, unless it has done so before.
func (x *exchange) awaitUpload(ctx context.Context) *infer.Error {
	if x.uploading {
		return nil
	}
	size := min(x.r.ContentLength, wire.MaxBodyBytes)
	if size < 0 {
		size = undeclaredBytes
	}
	x.uploading = true
	defer x.startBodyTimeout()
	return x.ticket.Intake.AwaitUpload(ctx, size)
}

// startBodyTimeout also bounds the wait for a body that is discarded after a refusal.
func (x *exchange) startBodyTimeout() {
	_ = http.NewResponseController(x.w).SetReadDeadline(time.Now().Add(bodyTimeout))
}

// readDocument returns the body of a route that runs no model.
func (x *exchange) readDocument() ([]byte, *infer.Error) {
	body, failure := x.receive(maxDocumentBytes)
	if failure != nil {
		return nil, failure
	}
	return body.Inflate()
}

func (x *exchange) receive(limit int) (*wire.Body, *infer.Error) {
	body, failure := wire.Receive(x.w, x.r, limit, x.memory)
	if failure == nil {
		_ = http.NewResponseController(x.w).SetReadDeadline(time.Time{}) // or it would cut a long reply
	}
	return body, failure
}

// discardBody reads what is left of a refused request's body. Many clients send all of it before they look for a
// reply, and would see only a broken connection.
func (x *exchange) discardBody() {
	if !strings.EqualFold(x.r.Header.Get("Expect"), "100-continue") {
		_, _ = io.CopyN(io.Discard, x.r.Body, wire.MaxBodyBytes) // whatever stops it ends the connection
	}
}
