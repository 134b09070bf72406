package batch

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"saltgate/internal/autoscale"
	"saltgate/internal/gateway"
	"saltgate/internal/infer"
	"saltgate/internal/store"
	"saltgate/internal/tenant"
	"saltgate/internal/vault"
)

const (
	// maxRunning is how many batches a gateway works on at once, and maxClosing of how many it writes the files.
	maxRunning, maxClosing = 64, 2
	lookEvery, seatEvery   = 500 * time.Millisecond, 10 * time.Millisecond
	seatsAtOnce            = 8 // so that batches take turns
	storeTimeout           = 10 * time.Second
	// assumedLineTime stands in until a line has been timed.
	assumedLineTime = 5 * time.Second
	// deadlineMargin is the part of the time left in which a batch plans to end.
	deadlineMargin = 0.8
)

// job is this gateway's work on one batch.
type job struct {
	store.OpenBatch // as it was last read
	ctx             context.Context
	cancel          context.CancelFunc
	file            *vault.Reader

	mu       sync.Mutex
	running  map[int]bool // by the line's number
	lineTime time.Duration
	resumeAt time.Time
}

// runner is the state of the one goroutine that hands lines out.
type runner struct {
	*Service
	jobs    []*job // in the order of their turns
	closing sync.Map
	closers chan struct{}
	ended   chan struct{} // a line has, so there may be a seat
	tasks   sync.WaitGroup
}

// Run works on batches until ctx ends. The lines that then run are given up, and are another gateway's to take.
func (s *Service) Run(ctx context.Context) {
	r := &runner{Service: s, closers: make(chan struct{}, maxClosing), ended: make(chan struct{}, 1)}
	defer r.tasks.Wait()
	look, failing := time.NewTicker(lookEvery), false
	defer look.Stop()
	for {
		var soon <-chan time.Time
		if r.handOut(); len(r.jobs) > 0 {
			soon = time.After(seatEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-soon:
		case <-r.ended:
		case <-look.C:
			err := r.look(ctx)
			if err != nil && !failing && ctx.Err() == nil {
				r.Log.Warn("batches wait", "error", err)
			}
			failing = err != nil
		}
	}
}

// look brings the jobs in step with the store, and closes the batches that have stopped.
func (r *runner) look(ctx context.Context) (err error) {
	read, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	batches, err := r.Store.OpenBatches(read, maxRunning)
	if err != nil {
		return err
	}
	open := map[string]store.OpenBatch{}
	for _, b := range batches {
		switch {
		case b.Ending != "":
			r.closeSoon(ctx, b.ID)
		case time.Now().After(b.ExpiresAt):
			err = errors.Join(err, r.Store.StopBatch(read, b.TenantID, b.ID, store.BatchExpired))
		default:
			open[b.ID] = b
		}
	}
	r.jobs = slices.DeleteFunc(r.jobs, func(j *job) bool {
		b, runs := open[j.ID]
		if delete(open, j.ID); runs {
			j.Completed, j.Failed = b.Completed, b.Failed
		} else {
			j.cancel()
		}
		return !runs
	})
	for _, b := range open {
		j := &job{OpenBatch: b, running: map[int]bool{}, lineTime: assumedLineTime}
		j.ctx, j.cancel = context.WithCancel(ctx)
		var failed error
		if j.file, failed = r.Vault.NewReader(j.ctx, b.TenantID, b.InputFileID); failed == nil {
			r.jobs = append(r.jobs, j)
		} else {
			j.cancel()
			err = errors.Join(err, failed)
		}
	}
	return err
}

// handOut gives each job a turn at the seats that are free. One that gets any goes to the back.
func (r *runner) handOut() {
	var waiting, served []*job
	for _, j := range r.jobs {
		if r.start(j) {
			served = append(served, j)
		} else {
			waiting = append(waiting, j)
		}
	}
	r.jobs = append(waiting, served...)
}

func (r *runner) start(j *job) (started bool) {
	running, need, paused := j.state(time.Now())
	var attempts []*attempt
	for !paused && len(attempts) < seatsAtOnce {
		a := &attempt{job: j, service: r.Service, ticket: gateway.LineTicket(tenant.Hash(j.KeyHash), endpoints[j.Endpoint].scope)}
		var refusal *infer.Error
		if a.ticket.Seat, a.seated, refusal = r.Gateway.Reserve(j.ctx, a.ticket, j.ID, j.Model, need); refusal != nil {
			r.fail(j, refusal)
		}
		if a.ticket.Seat == nil {
			break
		}
		attempts = append(attempts, a)
	}
	if len(attempts) == 0 {
		return false
	}

	ctx, cancel := context.WithTimeout(j.ctx, storeTimeout)
	defer cancel()
	lines, _ := r.Store.TakeLines(ctx, j.ID, r.Lease, running, len(attempts)) // look reports a store that is down
	for _, a := range attempts[len(lines):] {
		a.ticket.Seat.Release()
		j.pause(lookEvery)
	}
	for i, line := range lines {
		j.begin(line.Number)
		r.tasks.Go(func() {
			attempts[i].run(line)
			j.end(line.Number)
			select {
			case r.ended <- struct{}{}:
			default:
			}
		})
	}
	return len(lines) > 0
}

// fail stops a batch none of whose other lines could run.
func (s *Service) fail(j *job, why *infer.Error) {
	ctx, cancel := context.WithTimeout(j.ctx, storeTimeout)
	defer cancel()
	j.pause(lookEvery)
	_ = s.Store.StopBatch(ctx, j.TenantID, j.ID, store.BatchFailed, store.Problem{Code: string(why.Code), Message: why.Message}) // or the next line finds the same
}

func (j *job) state(now time.Time) (running []int, need autoscale.Need, paused bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	lines, left := float64(max(j.Total-j.Completed-j.Failed, 1)), max(j.ExpiresAt.Sub(now), time.Second).Seconds()
	timeLeft := left / j.ExpiresAt.Sub(j.CreatedAt).Seconds()
	need = autoscale.Need{Sequences: min(lines, lines*j.lineTime.Seconds()/(deadlineMargin*left)), Behind: timeLeft < min(0.5, lines/float64(j.Total))}
	return slices.Collect(maps.Keys(j.running)), need, now.Before(j.resumeAt)
}

func (j *job) begin(number int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.running[number] = true
}

func (j *job) end(number int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.running, number)
}

func (j *job) timed(line time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lineTime += (line - j.lineTime) / 8
}

func (j *job) pause(wait time.Duration) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.resumeAt = time.Now().Add(wait)
}
