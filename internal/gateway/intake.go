package gateway

import (
	"context"
	"math"
	"runtime"
	"sync"
	"time"

	"saltgate/internal/fair"
	"saltgate/internal/infer"
	"saltgate/internal/tokenizer"
	"saltgate/internal/wire"
)

const (
	// LightBodyBytes is the size of body that can't take more than about a millisecond to decode and count.
	LightBodyBytes = 4 << 10

	// A tenant's heavier requests wait for a turn at the CPU: so many of them, for so long.
	maxAwaitingTurn, turnWait = 4096, time.Minute

	// Work that nobody pays for is followed by a rest that is so many times as long, up to maxRest.
	// A rest below leastRest is carried over, so an occasional refusal delays nothing.
	restPerWork        = 3
	leastRest, maxRest = 100 * time.Millisecond, 3 * time.Second
)

// cpuShares lets a tenant use all cores but one for intake. Between tenants, Go's scheduler divides the time.
type cpuShares struct {
	turns *fair.Slots

	mu        sync.Mutex
	restUntil map[string]time.Time // by tenant
}

func newCPUShares() *cpuShares {
	perTenant := max(1, runtime.GOMAXPROCS(0)-1)
	return &cpuShares{turns: fair.NewSlots(math.MaxInt, perTenant, maxAwaitingTurn), restUntil: map[string]time.Time{}}
}

func (c *cpuShares) acquire(ctx context.Context, tenantID string) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, turnWait)
	defer cancel()
	release, err = c.turns.Acquire(ctx, tenantID)
	if err != nil {
		return nil, err
	}

	c.mu.Lock()
	rest := time.Until(c.restUntil[tenantID])
	c.mu.Unlock()
	if rest < leastRest {
		return release, nil
	}
	select {
	case <-time.After(rest):
		return release, nil
	case <-ctx.Done():
		release()
		return nil, ctx.Err()
	}
}

func (c *cpuShares) addRest(tenantID string, unpaidWork time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	owed := max(0, time.Until(c.restUntil[tenantID])) + restPerWork*unpaidWork
	c.restUntil[tenantID] = time.Now().Add(min(owed, maxRest))
}

// Intake is the work that a request causes before it is admitted: inflating, decoding and counting its body.
// No hold covers that work, so it runs within its tenant's share of the memory and the CPU.
// It belongs to the request's goroutine.
type Intake struct {
	cpu      *cpuShares
	memory   *wire.Share
	tenantID string

	release func() // nil unless it has a turn
	began   time.Time
	worked  time.Duration

	// broke is the refusal for any model that has a price, if screening has found that the tenant can't pay.
	broke *infer.Error
}

// NewIntake begins the intake of a tenant's request, which charges its working memory to a share.
func (g *Gateway) NewIntake(tenantID string, memory *wire.Share) *Intake {
	return &Intake{cpu: g.cpu, memory: memory, tenantID: tenantID}
}

// AwaitTurn waits for a turn at the CPU, unless the request has one.
func (in *Intake) AwaitTurn(ctx context.Context) *infer.Error {
	if in.release != nil {
		return nil
	}
	release, err := in.cpu.acquire(ctx, in.tenantID)
	if err != nil {
		refusal := infer.Errorf(infer.StreamsExceeded, "",
			"This account has more large requests waiting to be read than its share of the gateway can take. Send fewer.")
		refusal.RetryAfter = time.Second
		return refusal
	}
	in.release, in.began = release, time.Now()
	return nil
}

// EndTurn lets the tenant's next request have the turn, if this one has it.
func (in *Intake) EndTurn() {
	if in.release != nil {
		in.worked += time.Since(in.began)
		in.release()
		in.release = nil
	}
}

// EndUnpaid ends the intake of a request that has earned nothing.
func (in *Intake) EndUnpaid() {
	in.EndTurn()
	if in.worked > 0 {
		in.cpu.addRest(in.tenantID, in.worked)
	}
}

// measure runs work that renders or counts a request, with the turn and the memory that this needs.
func (in *Intake) measure(ctx context.Context, bodyBytes int, req *infer.Request, work func() *infer.Error) *infer.Error {
	defer in.EndTurn()
	if bodyBytes <= LightBodyBytes {
		return work()
	}
	if refusal := in.AwaitTurn(ctx); refusal != nil {
		return refusal
	}
	working := tokenizer.WorkingBytes(req)
	if refusal := in.memory.Take(working); refusal != nil {
		return refusal
	}
	defer in.memory.Give(working)
	return work()
}
