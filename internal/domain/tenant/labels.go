package tenant

import "sync"

// maxLabels bounds the series of a metric that is kept by tenant.
const maxLabels = 10_000

// OtherLabel stands for the tenants past that bound.
const OtherLabel = "_other"

// Labels turns tenant ids into metric labels. The zero value is ready to use.
type Labels struct {
	mu   sync.Mutex
	seen map[string]bool
}

// Of returns the id itself for the first 10,000 tenants that this process sees, and OtherLabel for the rest.
func (l *Labels) Of(id string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.seen[id] && len(l.seen) == maxLabels {
		return OtherLabel
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[id] = true
	return id
}
