package gateway

import (
	"net/http"
	"time"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/queue"
	"saltgate/internal/domain/tenant"
)

// Report is what became of a request, for its metrics, its trace and its line in the log. It holds no text of the client's.
type Report struct {
	Usage   *billing.Usage // nil unless it was admitted
	Payer   tenant.Caller
	Kind    infer.Kind
	Choices int
	// Pool served it, or would have. It is nil if that is unknown, or if the refusal was the client's own doing.
	Pool          *pool.Pool
	Tier, Replica string
	Shed          queue.Reason
	ToolCalls     ToolCalls
	// Unsent means that no connection could be made to the last replica that was tried.
	Unsent bool
	// Each of these is zero if the request never came so far.
	Admitted, Dispatched, FirstToken, Ended time.Time
}

func (j *job) report(usage *billing.Usage) Report {
	return Report{
		Usage: usage, Payer: j.Caller, Unsent: j.unsent, Kind: j.req.Kind, Choices: j.req.Choices(), Pool: j.target.PoolOf(j.replica), Tier: j.terms.Tier, Replica: j.replica, Shed: j.shed,
		Admitted: j.admitted, Dispatched: j.dispatched, FirstToken: j.firstToken, Ended: j.ended,
		ToolCalls: j.toolCalls(),
	}
}

// refused finds the pool against whose availability a refusal counts, if it does.
func (g *Gateway) refused(ticket Ticket, req *infer.Request, refusal *infer.Error) Report {
	report := Report{Kind: req.Kind}
	if refusal.Status() >= http.StatusInternalServerError {
		if offer, target, unknown := g.catalog.Current().Resolve(ticket.Caller, req.Model, ticket.Arrived); unknown == nil {
			report.Pool, report.Tier = target.PoolOf(""), offer.Tier
		}
	}
	return report
}
