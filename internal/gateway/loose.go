package gateway

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"saltgate/internal/protocol/engine"
)

const (
	// looseFromBytes is the size of body from which counting costs more than a loose hold's bookkeeping.
	looseFromBytes = 512
	// tightenAfter is when a loose hold that is still open is lowered. The store allows a second for that.
	tightenAfter = 200 * time.Millisecond
	// looseRetries of tightenAfter each outlast that second.
	looseRetries = 6
)

// looseCount is the length of a prompt that was admitted on its bound in bytes. Most requests never
// need it counted: the engine's own count comes with its first frame.
type looseCount struct {
	count    func() int64
	once     sync.Once
	own      int64
	reported atomic.Int64
}

// tokens is the engine's count if it has given one, and otherwise ours.
func (c *looseCount) tokens() int64 {
	if reported := c.reported.Load(); reported > 0 {
		return reported
	}
	c.once.Do(func() { c.own = c.count() })
	return c.own
}

// bound stands in for count where the bound can cause no refusal and lower no limit. The store sees to
// the same for funds.
func (j *job) bound() bool {
	if !j.mayBeLoose || j.cold || j.BodyBytes < looseFromBytes || j.Caller.Tenant.TPM > 0 || j.req.Images() > 0 {
		return false
	}
	output := min(cmp.Or(j.req.MaxTokens, j.context), j.target.Model.MaxOutputTokens())
	if int64(j.BodyBytes)/2+output > j.context { // spares a rendering that would be in vain
		return false
	}
	bound, count, bounded := j.target.Counter.Bound(j.req)
	bound.High += engine.MarkTokens(j.req)
	if !bounded || bound.Low == 0 || bound.High+output >= j.context {
		return false
	}
	j.loose, j.prompts, j.size.PromptLow, j.size.PromptHigh = &looseCount{count: count}, []int64{bound.Low}, bound.Low, bound.High
	return true
}

// tightenSoon lowers a loose hold to its prompt's true length, unless stop is called first.
func (j *job) tightenSoon() (stop func() bool) {
	hold, loose := j.hold, j.loose
	return time.AfterFunc(tightenAfter, func() { hold.Tighten(loose.tokens()) }).Stop
}
