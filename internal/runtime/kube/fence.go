package kube

import (
	"context"
	"net"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"saltgate/internal/domain/pool"
)

const (
	dialTimeout = time.Second
	fenceEvery  = time.Minute
	// A new pod may be open for a moment, until its node has caught up with the policies.
	openFenceEvery = 5 * time.Second
)

// fences finds out whether the cluster enforces NetworkPolicies: the API server takes them either way.
type fences struct {
	mu   sync.Mutex
	last map[string]fence // by pool
}

type fence struct {
	open    bool
	turn    int
	checkAt time.Time
}

// check tries the engine port of one serving pod, each in turn. Control is not a gateway, so it must
// be turned away, while the pod is known to be up and its sidecar to answer.
func (f *fences) check(ctx context.Context, p *pool.Pool) (verdict metav1.ConditionStatus, reason, message string) {
	var serving []pool.Replica
	for _, replica := range p.Replicas {
		if replica.Serves() {
			serving = append(serving, replica)
		}
	}
	f.mu.Lock()
	last, known := f.last[p.Name]
	f.mu.Unlock()

	if len(serving) > 0 && time.Now().After(last.checkAt) {
		replica := serving[last.turn%len(serving)]
		if open := accepts(ctx, replica.Address); open || accepts(ctx, replica.Sidecar) {
			if last.open, last.checkAt, known = open, time.Now().Add(openFenceEvery), true; !open {
				last.turn, last.checkAt = last.turn+1, time.Now().Add(fenceEvery)
			}
			f.mu.Lock()
			if f.last == nil {
				f.last = map[string]fence{}
			}
			f.last[p.Name] = last
			f.mu.Unlock()
		}
	}
	switch {
	case !known:
		return metav1.ConditionUnknown, "NotChecked", "no pod serves yet"
	case last.open:
		return metav1.ConditionFalse, "NotEnforced", "control can reach an engine's port, so other pods can too, with no key and any salt; " +
			"install the chart's NetworkPolicies, and a network plugin that enforces them"
	}
	return metav1.ConditionTrue, "Enforced", "control is turned away from the engine's port"
}

func accepts(ctx context.Context, address string) bool {
	_, host, _ := strings.Cut(address, "://")
	conn, err := (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, "tcp", host)
	if err == nil {
		conn.Close()
	}
	return err == nil
}
