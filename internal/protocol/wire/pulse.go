package wire

import (
	"sync"
	"time"

	"saltgate/internal/domain/infer"
)

// Pulse is a stream whose encode is also given an empty delta in each heartbeat period, for clients
// whose idle timers count events and not comments. It stands in for the response's Delta and Flush.
type Pulse struct {
	out   *Response
	mu    sync.Mutex // held across Delta and Flush, so that encode is never entered twice
	timer *time.Timer
}

// StartPulsedStream is StartStream with a pulse, which StopHeartbeat ends.
func (r *Response) StartPulsedStream(req *infer.Request, encode func(infer.Delta) error) *Pulse {
	r.StartStream(req, encode)
	p := &Pulse{out: r}
	p.mu.Lock()
	defer p.mu.Unlock()
	r.pulse, p.timer = p, time.AfterFunc(r.pacing.Heartbeat, p.beat)
	return p
}

// Delta is the response's Delta.
func (p *Pulse) Delta(delta infer.Delta) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.Delta(delta)
}

// Flush is the response's Flush.
func (p *Pulse) Flush() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.Flush()
}

func (p *Pulse) beat() {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A failed write is kept for the next Flush.
	if p.timer != nil && p.out.Delta(infer.Delta{}) == nil && p.out.Flush() == nil {
		p.timer.Reset(p.out.pacing.Heartbeat)
	}
}

func (p *Pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}
