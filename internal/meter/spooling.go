package meter

import (
	"context"
	"slices"
	"time"

	"saltgate/internal/billing"
	"saltgate/internal/spool"
)

// openSpool queues what an earlier process left. Sending a record twice is harmless, so the spool
// needs no mark of how far a replay has come.
func (m *Meter) openSpool(ctx context.Context) error {
	file, backlog, err := spool.Open(m.config.SpoolDir)
	if err != nil {
		return err
	}
	m.grace = &grace{
		spool: file, wake: make(signal, 1), outdated: make(signal, 1),
		standings: map[string]*billing.Standing{}, spent: map[string]billing.Amount{},
	}
	for _, record := range backlog.Records {
		m.pending = append(m.pending, &settlement{usage: record, spooled: true, endedAt: time.Now()})
	}
	m.grace.recent = slices.Clone(m.pending)
	if len(backlog.Records)+backlog.Damaged > 0 {
		m.config.Log.Warn("replaying the spool of an earlier process", "records", len(backlog.Records), "unreadable_lines", backlog.Damaged)
	}
	if err = m.readStandings(ctx); err != nil {
		file.Close()
	}
	return err
}

// shelve finds a record a place during an outage: the spool, or else only memory.
// The caller has the meter's lock.
func (m *Meter) shelve(s *settlement) {
	if m.grace == nil {
		s.release()
	} else if !s.spooled {
		s.spooled, m.grace.shelved = true, append(m.grace.shelved, s)
		m.grace.wake.send()
	}
}

// feedSpool stands in for the store during an outage: it takes last records at once, and
// checkpoints at their usual pace.
func (m *Meter) feedSpool(ctx context.Context) {
	checkpoints := time.NewTicker(m.config.CheckpointEvery)
	defer checkpoints.Stop()
	var outage time.Time
	for failing := false; ; {
		ticked := false
		select {
		case <-ctx.Done():
			return
		case <-m.grace.wake:
		case <-checkpoints.C:
			ticked = true
		}
		m.mu.Lock()
		began := m.downSince != outage
		outage = m.downSince
		m.mu.Unlock()

		err := m.spoolSettlements()
		if err == nil && (ticked || began) {
			err = m.spoolCheckpoints()
		}
		if err != nil && !failing {
			m.config.Log.Error("records are kept only in memory", "error", err)
		}
		failing = err != nil
	}
}

func (m *Meter) spoolSettlements() error {
	g := m.grace
	m.mu.Lock()
	shelved := g.shelved
	g.shelved = nil
	m.mu.Unlock()
	if len(shelved) == 0 {
		return nil
	}

	records := make([]billing.Usage, len(shelved))
	for i, s := range shelved {
		records[i] = s.usage
	}
	err := g.spool.Append(records, 0)
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range shelved {
		if s.release(); err != nil && s.storedAt.IsZero() {
			g.shelved = append(g.shelved, s)
		}
	}
	return err
}

// spoolCheckpoints writes each request that has moved as if it were interrupted now. A later record
// of it takes that one's place.
func (m *Meter) spoolCheckpoints() error {
	var records []billing.Usage
	m.mu.Lock()
	running := len(m.open)
	for _, hold := range m.open {
		if state := hold.current(); !m.up() && (hold.spooled == nil || *hold.spooled != state.Progress) {
			hold.spooled, records = &state.Progress, append(records, state.Interrupted())
		}
	}
	m.mu.Unlock()
	if len(records) == 0 {
		return nil
	}
	return m.grace.spool.Append(records, running)
}

// clearSpool empties the spool if the store has all that is in it. The writer calls it after a durable batch.
func (m *Meter) clearSpool() {
	m.mu.Lock()
	caughtUp := !m.restoreDue && !slices.ContainsFunc(m.pending, func(s *settlement) bool { return s.spooled })
	if caughtUp {
		clear(m.grace.spent)
	}
	m.mu.Unlock()
	if !caughtUp {
		return
	}
	if err := m.grace.spool.Clear(); err != nil {
		m.config.Log.Warn("clear the spool", "error", err)
	}
}
