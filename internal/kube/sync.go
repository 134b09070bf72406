package kube

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"saltgate/api/v1alpha1"
	"saltgate/internal/onboard"
	"saltgate/internal/store"
)

// The annotations that stand for the flags of apply and promote. Each is on if it is "true".
const (
	jumpAnnotation    = "saltgate.dev/allow-price-jump"
	inPlaceAnnotation = "saltgate.dev/in-place"
	promoteAnnotation = "saltgate.dev/promote"
	waiveAnnotation   = "saltgate.dev/waive" // a list of checks
	reasonAnnotation  = "saltgate.dev/waive-reason"
)

// The types of condition.
const applied, ready, promoted, networkIsolated = "Applied", "Ready", "Promoted", "NetworkIsolated"

const (
	actor = "kubernetes"
	// lookEvery is how often an object is compared with the store, which has no watch.
	lookEvery = 2 * time.Second
	// A refused document is tried again ever more slowly, since a try may ask the hub.
	maxRetry = time.Minute
	workers  = 4
)

// syncer copies objects to the store, and the store's view of them back to their status.
type syncer struct {
	*Cluster
	client  client.Client
	service *onboard.Service
	events  events.EventRecorder

	promotions promotions
	fences     fences

	mu       sync.Mutex
	fleet    store.Fleet
	fleetAt  time.Time
	refusals map[string]*refusal // by UID
}

type refusal struct {
	of      string // the generation and annotations that were refused
	retry   time.Duration
	retryAt time.Time
}

func newSyncer(c *Cluster, service *onboard.Service) *syncer {
	return &syncer{Cluster: c, client: c.manager.GetClient(), service: service, events: c.manager.GetEventRecorder("saltgate"), refusals: map[string]*refusal{}}
}

func (s *syncer) register() error {
	return errors.Join(watch(s, s.model), watch(s, s.pool), watch(s, s.adapter), s.registerSweep())
}

// watch runs update on each object of a kind, and writes its status only if that has changed it.
func watch[T any, Object interface {
	*T
	client.Object
}](s *syncer, update func(context.Context, Object) error) error {
	changed := predicate.Or(predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{})
	return builder.ControllerManagedBy(s.manager).For(Object(new(T)), builder.WithPredicates(changed)).
		WithOptions(controller.Options{MaxConcurrentReconciles: workers}).
		Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			object := Object(new(T))
			if err := s.client.Get(ctx, request.NamespacedName, object); err != nil || object.GetDeletionTimestamp() != nil {
				return reconcile.Result{}, client.IgnoreNotFound(err)
			}
			before := object.DeepCopyObject().(client.Object)
			err := update(ctx, object)
			if err == nil && !reflect.DeepEqual(before, object.DeepCopyObject()) {
				err = client.IgnoreNotFound(s.client.Status().Update(ctx, object))
			}
			if err != nil && ctx.Err() == nil {
				s.log.Warn("bring an object up to date", "name", request.Name, "error", err)
			}
			return reconcile.Result{RequeueAfter: lookEvery}, nil
		}))
}

// view returns the store's fleet, which all objects share for a moment.
func (s *syncer) view(ctx context.Context) (fleet store.Fleet, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.fleetAt) > lookEvery/4 {
		if s.fleet, err = s.service.Store.Fleet(ctx); err != nil {
			return fleet, err
		}
		s.fleetAt = time.Now()
	}
	return s.fleet, nil
}

func find[T any](items []T, matches func(T) bool) *T {
	if at := slices.IndexFunc(items, matches); at >= 0 {
		return &items[at]
	}
	return nil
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
	if refused == nil || refused.of != version {
		refused = &refusal{of: version}
	} else if time.Now().Before(refused.retryAt) {
		return
	}

	results, err := s.service.Record(ctx, actor, docs, store.ApplyOptions{AllowPriceJump: wants(object, jumpAnnotation), InPlace: wants(object, inPlaceAnnotation)})
	s.mu.Lock()
	if s.fleetAt = (time.Time{}); err == nil {
		delete(s.refusals, uid)
	} else {
		refused.retry = min(max(2*refused.retry, lookEvery/2), maxRetry)
		refused.retryAt, s.refusals[uid] = time.Now().Add(refused.retry), refused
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

// set changes a condition, and tells of any change but one of generation in an event.
func (s *syncer) set(object client.Object, conditions *[]metav1.Condition, kind string, status metav1.ConditionStatus, reason, message string) {
	message = fmt.Sprintf("%.900s", message)
	if last := meta.FindStatusCondition(*conditions, kind); last == nil || last.Status != status || last.Reason != reason {
		severity := corev1.EventTypeNormal
		if slices.Contains(troubles, reason) {
			severity = corev1.EventTypeWarning
		}
		s.events.Eventf(object, nil, severity, reason, kind, "%s is %s. %s", kind, status, message)
	}
	meta.SetStatusCondition(conditions, metav1.Condition{Type: kind, Status: status, Reason: reason, Message: message, ObservedGeneration: object.GetGeneration()})
}

// troubles are the reasons that someone has to act on.
var troubles = []string{"Refused", "Stalled", "Leaking", "NotEnforced", "GateFailed", "LoadFailed"}
