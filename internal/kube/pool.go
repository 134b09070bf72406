package kube

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"saltgate/api/v1alpha1"
	"saltgate/internal/isolation"
	"saltgate/internal/kube/objects"
	"saltgate/internal/pool"
)

func (s *syncer) pool(ctx context.Context, object *objects.ModelPool) error {
	stored := func() (*pool.Pool, error) {
		fleet, err := s.view(ctx)
		return find(fleet.Pools, func(p pool.Pool) bool { return p.Name == object.Name }), err
	}
	p, err := stored()
	if err != nil {
		return err
	}
	status := &object.Status
	doc := v1alpha1.ModelPool{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.KindModelPool, Metadata: v1alpha1.Metadata{Name: object.Name}, Spec: object.Spec}
	s.apply(ctx, object, &status.Conditions, p != nil, v1alpha1.Documents{Pools: []v1alpha1.ModelPool{doc}})
	if p, err = stored(); err != nil {
		return err
	}
	if p == nil {
		s.set(object, &status.Conditions, ready, metav1.ConditionFalse, "NotApplied", "")
		return nil
	}

	status.Revision, status.Replicas, status.Serving, status.UpToDate = p.Revision, len(p.Replicas), 0, 0
	for _, replica := range p.Replicas {
		if replica.Serves() {
			if status.Serving++; !replica.Outdated {
				status.UpToDate++
			}
		}
	}
	verdict, reason, message := readiness(p, status)
	s.set(object, &status.Conditions, ready, verdict, reason, message)
	if p.Spec.Replicas != nil {
		verdict, reason, message = s.fences.check(ctx, p)
		s.set(object, &status.Conditions, networkIsolated, verdict, reason, message)
	}
	return nil
}

// readiness is true once the pool is wholly as its document asks, which is what kubectl wait should wait for.
func readiness(p *pool.Pool, status *objects.PoolStatus) (verdict metav1.ConditionStatus, reason, message string) {
	want := len(p.Spec.Endpoints)
	if p.Spec.Replicas != nil {
		want = max(p.Spec.Replicas.Min, 1)
	}
	counted := fmt.Sprintf("%d of %d replicas are up to date and serve", status.UpToDate, want)
	if leaking := find(p.Replicas, func(r pool.Replica) bool { return r.Isolation == isolation.Leaking }); leaking != nil {
		return metav1.ConditionFalse, "Leaking", leaking.ID + ": " + leaking.Message
	}
	switch {
	case status.UpToDate >= want && status.Serving == status.UpToDate:
		return metav1.ConditionTrue, "Serving", counted
	case p.Message != "":
		return metav1.ConditionFalse, "Stalled", counted + "; " + p.Message
	}
	if waiting := find(p.Replicas, func(r pool.Replica) bool { return !r.Serves() && r.State != pool.Draining }); waiting != nil {
		counted += "; " + cmp.Or(waiting.Message, string(waiting.State))
	}
	return metav1.ConditionFalse, "Progressing", counted
}
