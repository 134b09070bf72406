package selfservice

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
)

func TestFloodTakesOneTurnAndDelaysANeighbourByOneCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, finish, served := New(nil), make(chan struct{}), make(chan string, 3*maxUnderWay)
		ask := func(tenantID string) *infer.Error {
			caller := tenant.Caller{Tenant: &tenant.Tenant{ID: tenantID}}
			_, refusal := call(t.Context(), s.calls, caller, "", func(context.Context) (struct{}, error) {
				served <- tenantID
				return <-finish, nil
			})
			return refusal
		}
		mustServe := func(tenantID string) {
			if refusal := ask(tenantID); refusal != nil {
				t.Errorf("%s is refused: %v", tenantID, refusal)
			}
		}

		floods := []string{"a", "b"}
		for i, flooder := range floods {
			for range maxUnderWay {
				go mustServe(flooder)
			}
			synctest.Wait()
			if len(served) != i+1 {
				t.Fatalf("%d calls run for %d tenants", len(served), i+1)
			}
			if refusal := ask(flooder); refusal == nil || refusal.Status() != 429 {
				t.Fatalf("one call too many gets %v", refusal)
			}
		}
		go mustServe("neighbour")
		synctest.Wait()
		if len(served) != maxCalls {
			t.Fatalf("%d calls run at once", len(served))
		}
		finish <- struct{}{}
		order := []string{<-served, <-served, <-served}
		if !slices.Equal(order, append(floods, "neighbour")) {
			t.Errorf("the turns went to %v", order)
		}
		close(finish)
		synctest.Wait()
	})
}
