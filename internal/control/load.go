package control

import (
	"context"
	"time"

	"saltgate/internal/pool"
)

// measureEvery is a little under two passes, so that every second one measures.
const measureEvery = 900 * time.Millisecond

func (l *loop) measure(ctx context.Context, m *member) {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	m.load, m.loadAt = nil, time.Now()
	if load, err := l.engines.Load(ctx, m.Status()); err == nil {
		m.load = &load
	}
}

// publishLoad gives every gateway the same readings, and so the same watermark. A replica whose
// metrics don't answer is left out, and is not taken for idle.
func (l *loop) publishLoad(ctx context.Context) {
	l.measured = time.Now()
	loads := map[string]pool.Load{}
	for _, m := range l.members {
		if m.load != nil {
			loads[m.ID] = *m.load
		}
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	_ = l.store.PublishLoad(ctx, l.pool.Name, loads) // the next pass reports a store that is down
}
