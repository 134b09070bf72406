package gateway

import "time"

// backlog is the waiting requests that count as demand.
func (l *line) backlog() int {
	allowance := int(l.allowance.Load())
	return l.Backlog(allowance) + l.lobby.Backlog(allowance)
}

// offer counts a job as demand and reports true, unless its tenant has offered too much that has not run.
func (l *line) offer(j *job) bool {
	now := time.Now()
	counts := l.unserved.Offer(j.Caller.Tenant.ID, j.places(), int(l.allowance.Load()), now)
	if counts {
		l.tally.Arrive(j.size.PromptLow, j.size.Limit, j.places(), now)
	}
	return counts
}

// started takes what offer has reported of a job that now runs.
func (l *line) started(j *job, counted bool) {
	if counted {
		l.unserved.Started(j.Caller.Tenant.ID, j.places())
		return
	}
	l.tally.Arrive(j.size.PromptLow, j.size.Limit, j.places(), time.Now())
}
