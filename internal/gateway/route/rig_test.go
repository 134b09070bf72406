package route

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"saltgate/internal/domain/infer"
	"saltgate/internal/domain/tenant"
)

func saltOf(group int) tenant.Salt {
	secret, _ := tenant.NewMasterSecret(make([]byte, tenant.MinSecretBytes))
	return secret.Salt(&tenant.TrustGroup{TenantID: "t", ID: fmt.Sprint(group)})
}

func poolOf(n, limit int) (replicas []Replica) {
	for i := range n {
		replicas = append(replicas, Replica{ID: fmt.Sprint("r", i), Limit: limit})
	}
	return replicas
}

// text is the same for the same seed, and shares no prefix with that of another.
func text(seed, bytes int) string {
	return strings.Repeat(fmt.Sprintf("%016x", rand.New(rand.NewPCG(uint64(seed), 0)).Uint64()), bytes/16+1)[:bytes]
}

// chat has a system prompt, and then the user's and the assistant's turns. It weighs no tokens.
func chat(group int, system string, turns ...string) Work {
	req := &infer.Request{Model: "m", N: 1, Messages: []infer.Message{{Role: infer.System, Text: system}}}
	for i, turn := range turns {
		req.Messages = append(req.Messages, infer.Message{Role: []infer.Role{infer.User, infer.Assistant}[i%2], Text: turn})
	}
	return Work{Salt: saltOf(group), Request: req}
}

func hi(group int) Work { return chat(group, "", "hi") }

func as(tenant string, work Work) Work {
	work.Tenant = tenant
	return work
}

// run routes work and ends it at once.
func run(r *Router, work Work, replicas []Replica, result Result) int {
	chosen, use := r.Acquire(work, replicas)
	use.End(result)
	return chosen
}

func serve(r *Router, work Work, replicas []Replica) int { return run(r, work, replicas, Served) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, and should be %v", what, got, want)
	}
}

func between(t *testing.T, what string, got, least, most int) {
	t.Helper()
	if got < least || got > most {
		t.Fatalf("%s is %d, and should be from %d to %d", what, got, least, most)
	}
}
