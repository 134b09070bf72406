package meter

import (
	"context"
	"fmt"
	"slices"
	"time"

	"saltgate/internal/billing"
	"saltgate/internal/spool"
)

const (
	// maxBacklog bounds the records that an outage piles up in memory.
	maxBacklog       = 100_000
	standingsTimeout = 30 * time.Second
	standingsSpacing = 10 * time.Millisecond
)

// grace is what lets a gateway admit requests while the store is down. Its fields are under the meter's lock.
type grace struct {
	spool *spool.Spool
	wake  signal
	// shelved wait to be written to the spool.
	shelved []*settlement

	standings map[string]*billing.Standing
	outdated  signal
	since     time.Time // from which the store is next asked for changes, on its own clock
	// recent are charged to standings, and may be missing from the next ones that are read.
	recent []*settlement
	// spent is each tenant's charge for requests that were admitted in this outage.
	spent map[string]billing.Amount
}

// followStandings keeps the last known state of every account at hand.
func (m *Meter) followStandings(ctx context.Context) {
	ticker := time.NewTicker(m.config.renewEvery())
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-m.grace.outdated:
		}
		_ = m.readStandings(ctx) // the writer reports an outage
		time.Sleep(standingsSpacing)
	}
}

// judged has the standings read at once if the store's verdict shows that one of them is behind.
func (g *grace) judged(quote billing.Quote, verdict billing.Verdict) {
	switch standing := g.standings[quote.TenantID]; {
	case standing == nil,
		verdict.Refusal == "" && (standing.Arrears > 0 || !quote.Postpaid && standing.Balance < verdict.Amount),
		verdict.Refusal == billing.InArrears && standing.Arrears == 0,
		verdict.Refusal == billing.BalanceTooLow && standing.Balance >= quote.Least:
		g.outdated.send()
	}
}

func (m *Meter) readStandings(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, standingsTimeout)
	defer cancel()
	g, began := m.grace, time.Now()
	changed, next, err := m.store.Standings(ctx, g.since)

	m.mu.Lock()
	defer m.mu.Unlock()
	g.recent = slices.DeleteFunc(g.recent, func(s *settlement) bool { return !s.storedAt.IsZero() && s.storedAt.Before(began) })
	if err != nil || !m.up() { // until the writer is back, this process knows more than the store
		return err
	}
	g.since = next
	replaced := map[string]bool{}
	for i := range changed {
		standing := &changed[i]
		standing.RefilledAt = began
		g.standings[standing.TenantID], replaced[standing.TenantID] = standing, true
	}
	for _, s := range g.recent {
		if replaced[s.usage.TenantID] {
			g.standings[s.usage.TenantID].Charge(s.usage)
		}
	}
	return nil
}

func (g *grace) settled(hold *Hold, s *settlement) {
	g.recent = append(g.recent, s)
	if standing := g.standings[s.usage.TenantID]; standing != nil {
		standing.Charge(s.usage)
		standing.Release(hold.current(), s.usage)
	}
	if hold.onGrace {
		g.spent[s.usage.TenantID] += s.usage.Cost
	}
}

func (m *Meter) onGrace() bool {
	return m.grace != nil && !m.up() && time.Since(m.downSince) < m.config.GraceWindow && len(m.pending) < maxBacklog
}

// admitOnGrace judges a quote from this process's own knowledge. No request starts before the spool
// has a record of it.
func (m *Meter) admitOnGrace(quote billing.Quote) (*Hold, billing.Verdict, error) {
	hold, verdict, running, err := m.judgeOnGrace(quote)
	if hold == nil {
		return nil, verdict, err
	}
	if err := m.grace.spool.Append([]billing.Usage{hold.current().Interrupted()}, running); err != nil {
		m.mu.Lock()
		delete(m.open, quote.ID)
		m.restoreDue = true // the store may have been told of it meanwhile
		m.mu.Unlock()
		return nil, billing.Verdict{}, fmt.Errorf("%w, and: %w", ErrUnavailable, err)
	}
	m.config.Log.Warn("admitted on grace while the store is down", "id", quote.ID, "tenant", quote.TenantID, "held", verdict.Amount)
	return hold, verdict, nil
}

var errGraceUsedUp = fmt.Errorf("%w, and the tenant has used its grace budget", ErrUnavailable)

func (m *Meter) judgeOnGrace(quote billing.Quote) (hold *Hold, verdict billing.Verdict, running int, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	standing := m.grace.standings[quote.TenantID]
	if standing == nil || !m.onGrace() {
		return nil, verdict, 0, ErrUnavailable
	}
	verdict = standing.Admit(quote, m.exposure(quote.Terms), time.Now())
	switch verdict.Refusal {
	case "":
		hold = m.grant(quote, verdict.Amount)
		hold.onGrace, hold.spooled, m.restoreDue = true, &quote.Progress, true
	case billing.GraceUsedUp:
		err = errGraceUsedUp
	}
	return hold, verdict, len(m.open) + len(m.grace.shelved), err
}

func (m *Meter) exposure(terms billing.Terms) billing.Exposure {
	running := billing.Exposure{GraceLeft: max(0, m.config.GraceBudget-m.grace.spent[terms.TenantID])}
	for _, hold := range m.open {
		state := hold.current()
		if state.TenantID != terms.TenantID {
			continue
		}
		running.Streams++
		running.Held += state.Amount
		if state.KeyID == terms.KeyID {
			running.KeyHeld += state.Amount
		}
		if hold.onGrace {
			running.GraceHeld += state.Amount
		}
	}
	return running
}
