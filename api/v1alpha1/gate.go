package v1alpha1

// Gate sets what a pool must reach to pass the gate. Zero takes a default.
type Gate struct {
	// FirstTokenMs and PerTokenMs are the latency objective that bounds the measured concurrency.
	FirstTokenMs int `json:"firstTokenMs,omitzero"`
	PerTokenMs   int `json:"perTokenMs,omitzero"`
}

const maxMilliseconds = 10 * 60 * 1000

func (c *checker) gate(g Gate) {
	c.upTo("spec.gate.firstTokenMs", int64(g.FirstTokenMs), maxMilliseconds)
	c.upTo("spec.gate.perTokenMs", int64(g.PerTokenMs), maxMilliseconds)
}
