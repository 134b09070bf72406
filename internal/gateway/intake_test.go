package gateway

import (
	"testing"
	"testing/synctest"
	"time"

	"saltgate/internal/domain/infer"
)

// work takes a turn of some length, and returns how long it waited for it.
func work(t *testing.T, in *Intake, length time.Duration) (waited time.Duration) {
	t.Helper()
	began := time.Now()
	if refusal := in.AwaitTurn(t.Context()); refusal != nil {
		t.Fatal(refusal)
	}
	waited = time.Since(began)
	time.Sleep(length)
	in.Pause()
	return waited
}

func TestTenantRestsAfterUnpaidWorkAndNobodyElseDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Gateway{intake: newIntakeShares(100)}
		for _, c := range []struct {
			length time.Duration
			paid   bool
			rest   time.Duration
		}{
			{time.Second, true, 0},
			{time.Millisecond, false, 0},
			{200 * time.Millisecond, false, 600 * time.Millisecond},
			{time.Hour, false, maxRest},
		} {
			in := g.NewIntake("acme", nil)
			work(t, in, c.length)
			if !c.paid {
				in.PauseUnpaid()
			}
			if waited := work(t, g.NewIntake("other", nil), 0); waited != 0 {
				t.Errorf("another tenant waited %v", waited)
			}
			if waited := work(t, g.NewIntake("acme", nil), 0); waited != c.rest {
				t.Errorf("after %+v it waited %v", c, waited)
			}
		}
	})
}

func TestTenantThatHasAllItsCoresWaitsAndIsThenRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Gateway{intake: newIntakeShares(100)}
		began := time.Now()
		var refusal *infer.Error
		for refusal == nil {
			refusal = g.NewIntake("acme", nil).AwaitTurn(t.Context())
		}
		if refusal.Code != infer.StreamsExceeded || time.Since(began) != intakeWait {
			t.Errorf("got %v after %v", refusal, time.Since(began))
		}
		if waited := work(t, g.NewIntake("other", nil), 0); waited != 0 {
			t.Errorf("another tenant waited %v", waited)
		}
	})
}

func TestBodiesBeyondATenantsRoomWaitUnread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Gateway{intake: newIntakeShares(100)}
		first, began := g.NewIntake("acme", nil), time.Now()
		upload := func(in *Intake, size int64, wantAfter time.Duration) {
			t.Helper()
			if refusal := in.AwaitUpload(t.Context(), size); refusal != nil || time.Since(began) != wantAfter {
				t.Errorf("%d bytes got %v after %v", size, refusal, time.Since(began))
			}
		}
		upload(first, 1000, 0) // one alone may be of any size
		upload(g.NewIntake("other", nil), 100, 0)
		time.AfterFunc(time.Second, first.Pause)
		upload(g.NewIntake("acme", nil), 60, time.Second)
		upload(g.NewIntake("acme", nil), 40, time.Second)
	})
}
