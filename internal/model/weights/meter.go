package weights

import "sync"

// meter lets parallel downloads share one Meter. Its zero value is silent.
type meter struct {
	mu sync.Mutex
	to Meter
}

func (c *Cache) meter(label string, total int64) *meter {
	if c.Progress == nil {
		return &meter{}
	}
	return &meter{to: c.Progress(label, total)}
}

// readMeter is silent about files that are read in a moment.
func (c *Cache) readMeter(label string, total int64) *meter {
	if total < largeBytes {
		return &meter{}
	}
	return c.meter(label, total)
}

func (m *meter) add(n int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.to != nil && n != 0 {
		m.to.Add(n)
	}
}

func (m *meter) Write(p []byte) (int, error) {
	m.add(int64(len(p)))
	return len(p), nil
}

func (m *meter) done() {
	if m.to != nil {
		m.to.Done()
	}
}
