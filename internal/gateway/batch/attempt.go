package batch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/gateway"
	"saltgate/internal/gateway/observe"
	"saltgate/internal/gateway/vault"
	"saltgate/internal/protocol/dialect/openai"
	"saltgate/internal/protocol/wire"
	"saltgate/internal/store"
)

const (
	// maxPause is less than the time after which a pool forgets a batch's need.
	maxPause = 2 * time.Second
	// keepFor is how long a result waits for a store that is down, before its line is left to run again.
	keepFor = time.Minute
)

// stopping are the refusals that every other line would repeat.
var stopping = []infer.Code{infer.InsufficientBalance, infer.BudgetExceeded, infer.InvalidAPIKey, infer.TenantSuspended, infer.InsufficientScope, infer.ModelNotFound}

// attempt is one run of one line. Unless it stores a result, the line is simply taken again.
type attempt struct {
	*job
	service  *Service
	ticket   gateway.Ticket
	seated   context.Context
	number   int
	customID string
}

func (a *attempt) run(line store.Line) {
	defer a.ticket.Seat.Release()
	a.number = line.Number
	report, failure := a.serve(line)
	if report.Usage != nil {
		a.ticket.Caller = report.Payer
		a.service.Observer.Record(&observe.Request{Ticket: a.ticket, Report: report, Route: "batch", Failure: failure})
	}
	switch {
	case failure == nil || a.seated.Err() != nil:
	case slices.Contains(stopping, failure.Code), errors.Is(failure.Cause, vault.ErrDamaged):
		a.service.fail(a.job, failure)
	case failure.Status() == http.StatusTooManyRequests, failure.Status() == http.StatusServiceUnavailable, report.Unsent:
		a.pause(min(max(failure.RetryAfter, lookEvery), maxPause))
	default: // not again: a request that has broken one engine may break the next
		written := httptest.NewRecorder()
		openai.WriteError(wire.NewResponse(written, wire.Pacing{}), failure)
		a.keep(written, nil)
	}
}

func (a *attempt) serve(line store.Line) (report gateway.Report, failure *infer.Error) {
	defer func() {
		if value := recover(); value != nil {
			// Only the type: a panic's value can hold what the code was working on.
			a.service.Log.Error("a line of a batch has panicked", "batch", a.ID, "line", line.Number, "cause", fmt.Sprintf("panic of type %T\n%s", value, debug.Stack()))
			failure = infer.Errorf(infer.Internal, "", "The gateway failed.")
		}
	}()
	memory := a.service.Memory.Share(a.TenantID)
	defer memory.Release()
	if full := memory.Take(copiesOfALine * line.Length); full != nil {
		return report, full
	}
	text, err := readLine(a.file, a.Encoding, line)
	if err != nil {
		return report, refusalOf(err, "file")
	}
	e, failure := openEnvelope(text, a.Endpoint)
	if a.customID = e.CustomID; failure != nil {
		return report, failure
	}
	req, reply, written, failure := decode(a.Endpoint, e.Body, memory)
	if failure != nil {
		return report, failure
	}
	if failure = a.ticket.Seat.Fit(line.Number, req); failure != nil {
		return report, failure
	}
	var unwritten error
	a.ticket.BodyBytes = len(e.Body)
	a.ticket.Intake = a.service.Gateway.NewIntake(a.TenantID, memory)
	a.ticket.Seat.Keep = func(usage billing.Usage) bool {
		a.timed(time.Since(a.ticket.Arrived))
		unwritten = reply.End(usage)
		return unwritten == nil && a.keep(written, &usage)
	}
	if report, failure = a.service.Gateway.Serve(a.seated, a.ticket, req, reply); unwritten != nil {
		failure = infer.Errorf(infer.Internal, "", "The reply could not be written.")
	}
	return report, failure
}

func (a *attempt) keep(written *httptest.ResponseRecorder, charge *billing.Usage) bool {
	answer := &response{written.Code, a.ticket.ID.String(), written.Body.Bytes()}
	sealed := a.file.Seal(resultID(a.ID, a.number), result{ID: resultID(a.ID, a.number), CustomID: a.customID, Response: answer}.encode())
	ctx, cancel := context.WithTimeout(a.ctx, keepFor)
	defer cancel()
	for {
		call, done := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout) // the last line's own commit ends the job
		kept, err := a.finishLine(call, sealed, charge)
		if done(); err == nil {
			return kept
		}
		select {
		case <-ctx.Done():
			return false
		case <-time.After(lookEvery):
		}
	}
}

func resultID(batchID string, number int) string {
	return fmt.Sprintf("batch_req_%s_%d", strings.TrimPrefix(batchID, "batch_"), number)
}
