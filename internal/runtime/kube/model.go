package kube

import (
	"cmp"
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/registry"
	"saltgate/internal/domain/rollout"
	"saltgate/internal/runtime/kube/objects"
)

func (s *syncer) model(ctx context.Context, object *objects.Model) error {
	doc := v1alpha1.Model{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.KindModel, Metadata: v1alpha1.Metadata{Name: object.Name}, Spec: object.Spec}
	stored := func() (*rollout.State, error) {
		fleet, err := s.view(ctx)
		model := find(fleet.Models, func(m registry.Model) bool { return m.Name == doc.ID() })
		if model == nil {
			return nil, err
		}
		state := &rollout.State{Model: *model}
		for _, p := range fleet.Pools {
			if p.Spec.ModelRef == model.Name {
				state.Pools = append(state.Pools, p)
			}
		}
		return state, err
	}
	state, err := stored()
	if err != nil {
		return err
	}
	status := &object.Status
	var all objects.ModelList
	if err := s.client.List(ctx, &all, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	if s.yields(object, &status.Conditions, oldest(all.Items, func(o *objects.Model) bool { return cmp.Or(o.Spec.ID, o.Name) == doc.ID() })) {
		return nil
	}
	s.apply(ctx, object, &status.Conditions, state != nil, v1alpha1.Documents{Models: []v1alpha1.Model{doc}})
	if state, err = stored(); err != nil {
		return err
	}
	if state == nil {
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "NotApplied", "")
		return nil
	}

	if status.State, status.Revision, status.Challenger = string(state.State), state.Revision.Number, 0; state.Latest != status.Revision {
		status.Challenger = state.Latest
	}
	switch {
	case state.Disabled:
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "Disabled", "saltgate model enable lets it serve again")
	case state.State.Serves():
		s.setReady(object, &status.Conditions, metav1.ConditionTrue, "Live", "")
	default:
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "NotPromoted", `run saltgate model promote, or annotate it with `+promoteAnnotation+`: "true"`)
	}
	s.promote(object, state)
	return nil
}
