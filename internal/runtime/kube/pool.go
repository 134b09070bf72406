package kube

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/answers"
	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
	"saltgate/internal/runtime/kube/objects"
	"saltgate/internal/store"
)

func (s *syncer) pool(ctx context.Context, object *objects.ModelPool) error {
	var fleet store.Fleet
	stored := func() (_ *pool.Pool, err error) {
		fleet, err = s.view(ctx)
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
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "NotApplied", "")
		return nil
	}

	verdict, reason, message := readiness(p, s.count(p, fleet, status))
	if p.Phase() == pool.Decode && reason == "Serving" {
		half := p.PrefillPool()
		if v, r, m := readiness(&half, s.count(&half, fleet, new(objects.PoolStatus))); v != metav1.ConditionTrue {
			verdict, reason, message = v, r, "prefill: "+m
		}
	}
	s.setReady(object, &status.Conditions, verdict, reason, message)
	if p.Spec.Replicas != nil {
		verdict, reason, message = s.fences.check(ctx, p)
		s.set(object, &status.Conditions, networkIsolated, verdict, reason, message)
		if missing := p.Scaling.Missing; missing != "" {
			s.set(object, &status.Conditions, scalingInformed, metav1.ConditionFalse, "MetricMissing", missing+" is missing, so the pool will not shrink")
		} else {
			s.set(object, &status.Conditions, scalingInformed, metav1.ConditionTrue, "MetricsRead", "")
		}
	}
	return nil
}

// count fills in the figures of a status.
func (s *syncer) count(p *pool.Pool, fleet store.Fleet, status *objects.PoolStatus) *objects.PoolStatus {
	status.Revision, status.Replicas, status.Serving, status.UpToDate = p.Revision, len(p.Replicas), 0, 0
	status.Wanted, status.ColdStartSeconds = p.Scaling.Replicas, int(math.Ceil(p.Scaling.ColdStartSeconds))
	current := s.current(p, fleet)
	for _, replica := range p.Replicas {
		if replica.Serves() {
			if status.Serving++; current(replica) {
				status.UpToDate++
			}
		}
	}
	return status
}

// current tells which replicas run the pool's present spec. Their Outdated mark would be a pass late, and
// so let kubectl wait return before a rollout has begun.
func (s *syncer) current(p *pool.Pool, fleet store.Fleet) func(pool.Replica) bool {
	model := find(fleet.Models, func(m registry.Model) bool { return m.Name == p.Spec.ModelRef })
	profile := pool.Launch{Pool: p.Name, Spec: p.Spec, Model: model.At(p.Revision)}.Profile()
	instances := s.Runtime.Instances(p.Name)
	return func(replica pool.Replica) bool {
		return slices.Contains(p.Spec.Endpoints, replica.Address) ||
			slices.ContainsFunc(instances, func(in pool.Instance) bool { return in.ID == replica.ID && in.Profile == profile })
	}
}

// readiness is true once the pool is wholly as its document asks, which is what kubectl wait should wait for.
func readiness(p *pool.Pool, status *objects.PoolStatus) (verdict metav1.ConditionStatus, reason, message string) {
	want := len(p.Spec.Endpoints)
	if p.Spec.Replicas != nil {
		want = min(max(p.Scaling.Replicas, p.Spec.Replicas.Min), p.Spec.Replicas.Max) // the decision may be a pass behind the spec
	}
	counted := fmt.Sprintf("%d of %d replicas are up to date and serve", status.UpToDate, want)
	if leaking := find(p.Replicas, func(r pool.Replica) bool { return r.Isolation == isolation.Leaking }); leaking != nil {
		return metav1.ConditionFalse, "Leaking", leaking.ID + ": " + leaking.Message
	}
	isWrong := func(r pool.Replica) bool { return r.Answers == answers.Wrong && r.State == pool.Ready }
	if wrong := find(p.Replicas, isWrong); wrong != nil {
		return metav1.ConditionFalse, "WrongAnswers", wrong.ID + ": " + wrong.Message
	}
	switch {
	case want == 0 && p.Asleep():
		return metav1.ConditionTrue, "Asleep", "its next request starts a replica"
	case status.UpToDate == want && status.Serving == status.UpToDate:
		return metav1.ConditionTrue, "Serving", counted
	case p.Message != "":
		return metav1.ConditionFalse, "Stalled", counted + "; " + p.Message
	}
	if waiting := find(p.Replicas, func(r pool.Replica) bool { return !r.Serves() && r.State != pool.Draining }); waiting != nil {
		counted += "; " + cmp.Or(waiting.Message, string(waiting.State))
	}
	return metav1.ConditionFalse, "Progressing", counted
}
