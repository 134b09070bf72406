package store_test

import (
	"testing"

	"saltgate/internal/billing"
	"saltgate/internal/store"
	"saltgate/internal/store/storetest"
)

func (l *lease) expire() {
	l.store.Check(l.store.Exec(`update leases set expires_at = now() where id = $1`, l.id))
}

func sweep(t *testing.T, s *storetest.Store, want int) {
	t.Helper()
	if swept, _, err := s.Sweep(t.Context()); err != nil || swept != want {
		t.Fatalf("swept %d, %v; want %d", swept, err, want)
	}
}

func checkpoint(quote billing.Quote, prompt, completion int64) store.Batch {
	return store.Batch{Checkpoints: []store.Checkpoint{{ID: quote.ID, Progress: billing.Progress{PromptTokens: prompt, CompletionTokens: completion}}}}
}

func TestSweepBillsToTheLastCheckpointAndFreesTheSlot(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	payer, dead, alive := s.Payer(1000), newLease(t, s), newLease(t, s)
	moving, silent := payer.Quote(10, 100), payer.Quote(7, 100)
	dead.send(store.Batch{Quotes: []billing.Quote{moving, silent}})
	dead.send(checkpoint(moving, 12, 30))
	alive.admit(payer.Quote(1, 1), "")
	sweep(t, s, 0)

	dead.expire()
	sweep(t, s, 2)
	sweep(t, s, 0)
	wantMoney(t, payer, money{balance: 1000 - 72 - 7, held: 3, streams: 1})
	for _, record := range payer.Usage() {
		if record.Outcome != billing.Interrupted || record.Estimated != (record.ID == silent.ID) {
			t.Errorf("the record is %+v", record)
		}
	}
	if receipt, err := dead.try(store.Batch{}); err != nil || !receipt.OutOfStep {
		t.Errorf("the swept gateway is not fenced: %+v, %v", receipt, err)
	}
}

func TestTrueEndingCorrectsASweptRequestOnce(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	for outcome, balance := range map[billing.Outcome]billing.Amount{billing.Completed: 1000 - 110, billing.Rejected: 1000} {
		payer, l := s.Payer(1000), newLease(t, s)
		quote := payer.Quote(10, 100)
		l.admit(quote, "")
		l.send(checkpoint(quote, 10, 20))
		l.expire()
		sweep(t, s, 1)

		l.send(store.Batch{Restore: &store.Restore{Open: []billing.Hold{quote.Hold}}})
		wantMoney(t, payer, money{balance: 950, held: 210, streams: 1})
		for range 2 {
			l.settle(storetest.End(quote, outcome, 10, 50))
			l.settle(storetest.End(quote, billing.Interrupted, 10, 90), storetest.End(quote, billing.Cancelled, 10, 99))
			wantMoney(t, payer, money{balance: balance})
		}
		if records := payer.Usage(); len(records) != 1 || records[0].Outcome != outcome || records[0].Cost != 1000-balance {
			t.Errorf("the records are %+v", records)
		}
	}
}

func TestLatestCheckpointStandsWhetherItComesFromTheSpoolOrTheHold(t *testing.T) {
	t.Parallel()
	s := storetest.New(t)
	for _, c := range []struct {
		spooled    int64
		sweptFirst bool
	}{{10, true}, {30, true}, {10, false}, {30, false}} {
		payer, dead, successor := s.Payer(1000), newLease(t, s), newLease(t, s)
		quote := payer.Quote(10, 100)
		dead.admit(quote, "")
		dead.send(checkpoint(quote, 10, 20))
		dead.expire()
		if c.sweptFirst {
			sweep(t, s, 1)
		}
		successor.settle(storetest.End(quote, billing.Interrupted, 10, c.spooled))
		_, _, err := s.Sweep(t.Context())
		s.Check(err)
		wantMoney(t, payer, money{balance: billing.Amount(1000 - 10 - 2*max(20, c.spooled))})
	}
}
