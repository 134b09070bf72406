package api

import (
	"context"
	"net/http"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/fair"
	"saltgate/internal/domain/infer"
	"saltgate/internal/protocol/httpd"
	"saltgate/internal/protocol/wire"
)

const (
	// requestBytes is about what an open request takes apart from its body: stacks, headers and the buffers of its
	// two connections.
	requestBytes = 48 << 10
	// One connection may be kept open between requests for so many bytes of the buffer.
	bytesPerKeptConnection = 256 << 10

	// A tenant's failures are answered at once up to this rate, and after failureDelay beyond it. That slows a
	// client which retries in a loop, and holds up none of the tenant's requests that can be served.
	failuresPerSecond, failureBurst = 100, 500
	failureDelay                    = 100 * time.Millisecond

	// A refused body of more than largeUnreadBytes waits for room all the same, for up to unreadBodyWait.
	largeUnreadBytes, unreadBodyWait = 1 << 20, 3 * time.Second
	// lastRead is how long the body of a request is waited for, if there was no room for the request itself.
	lastRead = time.Second
)

// shares divides among tenants what every request uses, whatever its route.
// Callers without a valid key count as one tenant, whose id is empty.
type shares struct {
	memory      *wire.Memory
	connections *httpd.Quota
	failures    *fair.Rate
}

func newShares(memoryBytes int64) shares {
	return shares{
		memory:      wire.NewMemory(memoryBytes),
		connections: httpd.NewQuota(memoryBytes / bytesPerKeptConnection),
		failures:    fair.NewRate(failuresPerSecond, failureBurst),
	}
}

func (x *exchange) tenantID() string {
	if owner := x.ticket.Caller.Tenant; owner != nil {
		return owner.ID
	}
	return ""
}

// enter counts a request and its connection against its tenant's shares.
func (s *Server) enter(x *exchange) *infer.Error {
	x.memory = s.shares.memory.Share(x.tenantID())
	x.ticket.Intake = s.gateway.NewIntake(x.tenantID(), x.memory)
	if refusal := x.memory.Take(requestBytes + x.headerBytes()); refusal != nil {
		x.w.Header().Set("Connection", "close")
		_ = http.NewResponseController(x.w).SetReadDeadline(time.Now().Add(lastRead))
		return refusal
	}
	s.shares.connections.Keep(x.w, x.r, x.tenantID())
	return nil
}

func (x *exchange) headerBytes() int {
	const perValue = 64
	size := len(x.r.RequestURI)
	for name, values := range x.r.Header {
		for _, value := range values {
			size += perValue + len(name) + len(value)
		}
	}
	return size
}

// restIfUnpaid has the tenant rest for the work that a request has caused, if it pays for none.
func (x *exchange) restIfUnpaid() {
	if usage := x.report.Usage; usage == nil || usage.Outcome == billing.Rejected || usage.PromptTokens == 0 {
		x.ticket.Intake.PauseUnpaid()
	}
}

// paceUnreadBody has a large body wait for room even though it is refused, since it will be sent all the same.
func (x *exchange) paceUnreadBody() {
	if x.r.ContentLength > largeUnreadBytes {
		ctx, cancel := context.WithTimeout(x.r.Context(), unreadBodyWait)
		defer cancel()
		_ = x.awaitUpload(ctx) // it has a refusal already
	}
}

// paceFailure waits before a failure is answered, if the tenant has had too many.
func (s *Server) paceFailure(x *exchange) {
	if s.shares.failures.Take(x.tenantID(), time.Now()) == 0 {
		return
	}
	select {
	case <-time.After(failureDelay):
	case <-x.r.Context().Done():
	}
}
