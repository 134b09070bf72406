package kube

import (
	"cmp"
	"context"
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/registry"
	"saltgate/internal/runtime/kube/objects"
)

func adapterDocument(object *objects.Adapter) v1alpha1.Adapter {
	return v1alpha1.Adapter{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.KindAdapter, Metadata: v1alpha1.Metadata{Name: object.Name}, Spec: object.Spec}
}

func describes(doc v1alpha1.Adapter, adapter registry.Adapter) bool {
	return doc.ID() == adapter.Name && doc.Spec.Owner == adapter.Spec.Owner
}

func (s *syncer) adapter(ctx context.Context, object *objects.Adapter) error {
	doc, status := adapterDocument(object), &object.Status
	isThis := func(a registry.Adapter) bool { return describes(doc, a) }
	var all objects.AdapterList
	fleet, err := s.view(ctx)
	if err := errors.Join(err, s.client.List(ctx, &all, client.UnsafeDisableDeepCopy)); err != nil {
		return err
	}
	sameID := func(o *objects.Adapter) bool {
		return cmp.Or(o.Spec.ID, o.Name) == doc.ID() && o.Spec.Owner == doc.Spec.Owner
	}
	if s.yields(object, &status.Conditions, oldest(all.Items, sameID)) {
		return nil
	}
	s.apply(ctx, object, &status.Conditions, slices.ContainsFunc(fleet.Adapters, isThis), v1alpha1.Documents{Adapters: []v1alpha1.Adapter{doc}})
	if fleet, err = s.view(ctx); err != nil {
		return err
	}
	adapter := find(fleet.Adapters, isThis)
	if status.Serving = 0; adapter == nil {
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "NotApplied", "")
		return nil
	}
	for _, p := range fleet.Pools {
		for _, replica := range p.Replicas {
			if replica.Serves() && slices.Contains(replica.Adapters, adapter.EngineName()) {
				status.Serving++
			}
		}
	}
	if status.Serving > 0 {
		s.setReady(object, &status.Conditions, metav1.ConditionTrue, "Serving", "")
	} else if failure := s.service.Control.AdapterFailure(*adapter); failure != "" {
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "LoadFailed", failure)
	} else {
		s.setReady(object, &status.Conditions, metav1.ConditionFalse, "Loading", "it needs a serving pool of its model with spec.engine.lora")
	}
	return nil
}
