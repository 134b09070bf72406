package fairness_test

import (
	"fmt"
	"strings"
	"testing"

	"saltgate/test/harness"
)

func TestRequestWiderThanItsTenantMayHaveIsRefusedAtOnce(t *testing.T) {
	r := newRig(t, 32)
	r.engine.ScriptEach(nil)
	tenant := r.tenant()
	post := func(choices int) *harness.Reply {
		return r.Gateway.Post(t, tenant.Key, harness.Chat, harness.Hi(fmt.Sprintf(`"n":%d`, choices)))
	}
	if body := post(31).Want(400, "invalid_value").Body(); !strings.Contains(body, "at most 30") {
		t.Errorf("the refusal is %s", body)
	}
	post(30).Want(200, "")

	r.Apply(poolDocument(r.engine, 4))
	post(5).Want(400, "invalid_value")
	post(4).Want(200, "")
}

func TestTenantThatHoldsASmallPoolLosesItsNewestRequestToOneThatHasNone(t *testing.T) {
	r := newRig(t, 2)
	holder, quiet := r.tenant(), r.tenant()
	r.run(r.Gateway, holder)
	newest := r.run(r.Gateway, holder)
	if status := <-r.send(r.Gateway, quiet, "quiet").status; status != 200 {
		t.Fatalf("the quiet tenant got %d", status)
	}
	if body := newest.Body(); !strings.Contains(body, "pool_saturated") || !strings.Contains(body, "its share") {
		t.Errorf("the stream that lost its place ends with %s", body)
	}
	// It pays for the one token that it was sent, and not for its prompt.
	if record := holder.Usage(1)[0]; record.Outcome != "failed" || record.Cost != harness.Micros(2) {
		t.Errorf("its record is %+v", record)
	}
}
