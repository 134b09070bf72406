package control

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"saltgate/internal/store"
)

const evidenceRetention, decisionRetention = 30 * 24 * time.Hour, 7 * 24 * time.Hour

// KeepHouse makes the usage table's partitions ahead of time, drops those whose records are all older
// than retention, unless that is zero, and drops old probes, decisions and deliveries, and sums the fleet's reports.
// It runs each hour until ctx ends.
func KeepHouse(ctx context.Context, s *store.Store, retention time.Duration, log *slog.Logger) {
	for {
		err := errors.Join(s.PreparePartitions(ctx), s.DropEvidenceBefore(ctx, time.Now().Add(-evidenceRetention)),
			s.DropDecisionsBefore(ctx, time.Now().Add(-decisionRetention)), s.DropDeliveriesBefore(ctx, time.Now().Add(-evidenceRetention)), s.SumFleet(ctx))
		if err == nil && retention > 0 {
			var dropped []string
			if dropped, err = s.DropUsageBefore(ctx, time.Now().Add(-retention)); err == nil && len(dropped) > 0 {
				log.Info("dropped usage records that are past their retention", "partitions", dropped)
			}
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("housekeeping is left until the next hour", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Hour):
		}
	}
}
