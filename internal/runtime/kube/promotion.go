package kube

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/registry"
	"saltgate/internal/domain/rollout"
	"saltgate/internal/runtime/kube/objects"
)

// A promotion that fails is tried again ever more slowly, since the gate loads the engines.
const firstPromotionRetry, maxPromotionRetry = 15 * time.Second, 30 * time.Minute

// promotions are those that annotations have asked for, by model. Each runs apart from the
// reconciler, which has to take a mended document meanwhile.
type promotions struct {
	mu   sync.Mutex
	runs map[string]*promotion
}

type promotion struct {
	of      string // what is being promoted, and with which waiver
	cancel  context.CancelFunc
	retry   time.Duration
	retryAt time.Time

	done     chan struct{}
	approval int64
	err      error
}

// promote takes each revision through the gate once, so that a rollback is not undone.
func (s *syncer) promote(object *objects.Model, state *rollout.State) {
	status, annotations := &object.Status, object.GetAnnotations()
	report := func(verdict metav1.ConditionStatus, reason, message string) {
		s.set(object, &status.Conditions, promoted, verdict, reason, message)
	}
	s.promotions.mu.Lock()
	defer s.promotions.mu.Unlock()
	run := s.promotions.runs[state.Name]
	waiver, err := registry.NewWaiver(strings.Fields(strings.ReplaceAll(annotations[waiveAnnotation], ",", " ")), annotations[reasonAnnotation])
	proposal, lineup, noLineup := state.Propose(100, waiver)
	of, wanted := fmt.Sprint(proposal), wants(object, promoteAnnotation) && state.State != registry.Retired
	if run != nil && (run.of != of || !wanted) {
		run.cancel()
		run = nil
		delete(s.promotions.runs, state.Name)
	}
	switch {
	case !wanted:
		meta.RemoveStatusCondition(&status.Conditions, promoted)
	case !state.Changes(proposal):
		status.Promoted = state.Latest
		report(metav1.ConditionTrue, "Promoted", fmt.Sprintf("revision %d is the champion", state.Latest))
	case status.Promoted == state.Latest:
		report(metav1.ConditionFalse, "RolledBack", fmt.Sprintf("revision %d was promoted once; only saltgate model promote does so again", state.Latest))
	case err != nil:
		report(metav1.ConditionFalse, "Refused", strings.ReplaceAll(err.Error(), "--reason", reasonAnnotation))
	case noLineup != nil:
		report(metav1.ConditionFalse, "WaitingForPools", asAnnotations.Replace(noLineup.Error()))
	case run == nil && find(lineup, func(p pool.Pool) bool { return find(p.Replicas, isCurrent) == nil && !p.Asleep() }) != nil:
		report(metav1.ConditionFalse, "WaitingForPools", "not every pool has an engine that is ready")
	case run == nil || run.ended() && run.err != nil && !run.retryAt.IsZero() && time.Now().After(run.retryAt):
		s.startPromotion(state.Name, of, waiver, run)
		report(metav1.ConditionFalse, "Gating", fmt.Sprintf("revision %d is going through the gate", state.Latest))
	case !run.ended():
	case run.err != nil:
		if run.retryAt.IsZero() {
			run.retryAt = time.Now().Add(run.retry)
		}
		report(metav1.ConditionFalse, "GateFailed", run.err.Error())
	case run.approval != 0:
		report(metav1.ConditionFalse, "AwaitingApproval", fmt.Sprintf("saltgate approval approve %d", run.approval))
	default:
		status.Promoted = state.Latest // the view is a moment behind, or it was rolled back at once
	}
}

func isCurrent(r pool.Replica) bool { return r.State == pool.Ready && !r.Outdated }

func (p *promotion) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// startPromotion needs the lock.
func (s *syncer) startPromotion(name, of string, waiver registry.Waiver, failed *promotion) {
	ctx, cancel := context.WithCancel(s.Runtime.Running)
	run := &promotion{of: of, cancel: cancel, retry: firstPromotionRetry, done: make(chan struct{})}
	if failed != nil {
		run.retry = min(2*failed.retry, maxPromotionRetry)
	}
	if s.promotions.runs == nil {
		s.promotions.runs = map[string]*promotion{}
	}
	s.promotions.runs[name] = run
	go func() {
		defer close(run.done)
		defer cancel()
		run.approval, run.err = s.service.Promote(ctx, actor, name, 100, waiver)
	}()
}
