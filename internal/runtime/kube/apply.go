package kube

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"saltgate/api/v1alpha1"
	"saltgate/internal/store"
)

type refusal struct {
	of         string // the generation and annotations that were refused
	needsModel bool
	retry      time.Duration
	retryAt    time.Time
}

func wants(object client.Object, annotation string) bool {
	return object.GetAnnotations()[annotation] == "true"
}

// apply stores an object's document, unless this generation is stored already. If it is refused, what
// was stored before serves on.
func (s *syncer) apply(ctx context.Context, object client.Object, conditions *[]metav1.Condition, stored bool, docs v1alpha1.Documents) {
	last := meta.FindStatusCondition(*conditions, applied)
	if stored && last != nil && last.Status == metav1.ConditionTrue && last.ObservedGeneration == object.GetGeneration() {
		return
	}
	uid, version := string(object.GetUID()), fmt.Sprint(object.GetGeneration(), object.GetAnnotations())
	s.mu.Lock()
	refused := s.refusals[uid]
	s.mu.Unlock()
	if refused.of != version {
		refused = refusal{of: version, needsModel: len(docs.Models) == 0}
	} else if time.Now().Before(refused.retryAt) {
		return
	}

	results, err := s.service.Record(ctx, actor, docs, store.ApplyOptions{AllowPriceJump: wants(object, jumpAnnotation), InPlace: wants(object, inPlaceAnnotation)})
	s.mu.Lock()
	if s.fleetAt = (time.Time{}); err == nil {
		// What was refused may have lacked only this model.
		maps.DeleteFunc(s.refusals, func(other string, r refusal) bool { return other == uid || r.needsModel && len(docs.Models) > 0 })
	} else {
		maps.DeleteFunc(s.refusals, func(_ string, r refusal) bool { return time.Since(r.retryAt) > maxRetry }) // their objects are gone
		refused.retry = min(max(2*refused.retry, lookEvery/2), maxRetry)
		refused.retryAt = time.Now().Add(refused.retry)
		s.refusals[uid] = refused
	}
	s.mu.Unlock()
	if err != nil {
		s.set(object, conditions, applied, metav1.ConditionFalse, "Refused", asAnnotations.Replace(err.Error()))
		return
	}
	s.service.Control.Hurry()
	s.set(object, conditions, applied, metav1.ConditionTrue, "Applied", results[0].Note)
}

// asAnnotations turns the command line's advice into a cluster's.
var asAnnotations = strings.NewReplacer(
	"add --allow-price-jump", `annotate it with `+jumpAnnotation+`: "true"`, "add --in-place", `annotate it with `+inPlaceAnnotation+`: "true"`,
	"with --in-place", `with the annotation `+inPlaceAnnotation+`: "true"`)

// oldest returns the first made of the objects that match, or nil.
func oldest[T any, Object pointer[T]](items []T, matches func(Object) bool) (first client.Object) {
	for i := range items {
		item := Object(&items[i])
		if matches(item) && (first == nil || cmp.Or(item.GetCreationTimestamp().Compare(first.GetCreationTimestamp().Time), cmp.Compare(item.GetName(), first.GetName())) < 0) {
			first = item
		}
	}
	return first
}

// yields refuses an object unless it is the first with its id. Two would overwrite each other's document.
func (s *syncer) yields(object client.Object, conditions *[]metav1.Condition, first client.Object) bool {
	if first == nil || first.GetUID() == object.GetUID() {
		return false
	}
	s.set(object, conditions, applied, metav1.ConditionFalse, "Refused", fmt.Sprintf("the older object %s has the same id; change spec.id, or delete one", first.GetName()))
	s.setReady(object, conditions, metav1.ConditionFalse, "NotApplied", "")
	return true
}
