// Package probe measures a replica's cache isolation, and carries the gate's requests. It sends them
// through a gateway, with system keys, so that they test the path that tenants' requests take.
// It imports the store and packages of rules and values.
package probe

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/infer"
	"saltgate/internal/isolation"
	"saltgate/internal/store"
)

const (
	// attempts bounds the inconclusive trials of one endpoint, and resizes bounds its prompts that don't fit.
	attempts, resizes = 3, 16
	// Each half of a prompt fills this many blocks, and has from leastWords to mostWords.
	halfBlocks            = 3
	leastWords, mostWords = 16, 8192
	// B's earlier prompts may start with the same few words by chance, but not with more than this.
	openingWords = 5
)

const chat, completions, embeddings, rerank = "/v1/chat/completions", "/v1/completions", "/v1/embeddings", "/v1/rerank"

var endpoints = map[string][]string{v1alpha1.TaskGenerate: {chat, completions}, v1alpha1.TaskEmbed: {embeddings}, v1alpha1.TaskRerank: {rerank}}

// Prober probes replicas. It is safe for concurrent use.
type Prober struct {
	store      *store.Store
	gatewayURL string
	transport  http.RoundTripper

	mu   sync.Mutex
	keys keyPair
}

// New returns a prober that goes through the gateway at gatewayURL.
func New(s *store.Store, gatewayURL string) *Prober {
	// No proxy and no redirect: a system key goes to the gateway alone.
	return &Prober{store: s, gatewayURL: strings.TrimSuffix(gatewayURL, "/"), transport: &http.Transport{IdleConnTimeout: time.Minute}}
}

// Subject is a replica to be probed.
type Subject struct {
	Model, Task, Replica string
	Cache                isolation.Cache
	// Adapters are to be probed too, by their engine-side names.
	Adapters []string
	// Decoder is set for a prefill replica: one that it hands over to.
	Decoder string
}

func (s Subject) trials() (blanks []isolation.Trial) {
	for rank := range max(s.Cache.Ranks, 1) {
		for _, endpoint := range endpoints[s.Task] {
			if blanks = append(blanks, isolation.Trial{Endpoint: endpoint, Rank: rank}); s.Decoder != "" {
				blanks = append(blanks, isolation.Trial{Endpoint: endpoint, Decoder: s.Decoder})
			}
		}
	}
	return blanks
}

// Run probes every endpoint of every rank. If the evidence says Unreached, the error says why.
func (p *Prober) Run(ctx context.Context, subject Subject) (isolation.Evidence, error) {
	e := isolation.Evidence{Model: subject.Model, Replica: subject.Replica, At: time.Now().UTC(), Trials: []isolation.Trial{}}
	subject.Cache.Uncounted = subject.Task != v1alpha1.TaskGenerate
	err := p.gather(ctx, subject, &e)
	if err != nil {
		e.Verdict, e.Doubt = isolation.Unknown, isolation.Unreached
	}
	return e, err
}

func (p *Prober) gather(ctx context.Context, subject Subject, e *isolation.Evidence) error {
	keys, err := p.systemKeys(ctx)
	if err != nil {
		return err
	}
	if err := p.call(ctx, keys.a, http.MethodGet, "/v1/system/salts", nil, nil, &e.Salts); err != nil {
		return err
	}
	if e.Salts.Distinct < e.Salts.Groups {
		e.Verdict = isolation.Leaking
		return nil
	}

	// One endpoint's trouble must not hide another's leak, so all are tried.
	var unreached error
	for _, blank := range subject.trials() {
		trial, err := p.settle(ctx, keys, subject, blank)
		if HasCode(err, infer.Unsupported) && trial.Endpoint == chat {
			continue // the model has no chat template, so tenants are refused here too
		}
		verdict, doubt := trial.Judge(subject.Cache)
		if err != nil && verdict != isolation.Leaking {
			unreached = err
			continue
		}
		if e.Trials = append(e.Trials, trial); verdict == isolation.Leaking {
			e.Verdict, e.Doubt = verdict, ""
			return nil
		}
		if e.Verdict != isolation.Unknown {
			e.Verdict, e.Doubt = verdict, doubt
		}
	}
	p.gatherAdapters(ctx, keys, subject, e)
	return unreached
}

// gatherAdapters keeps only conclusive trials: an adapter that doesn't work must not put its replica in doubt.
func (p *Prober) gatherAdapters(ctx context.Context, keys keyPair, subject Subject, e *isolation.Evidence) {
	for _, adapter := range subject.Adapters {
		var passed []isolation.Trial
		for _, base := range e.Trials {
			if base.Adapter != "" {
				break
			}
			trial, err := p.settle(ctx, keys, subject, isolation.Trial{Endpoint: base.Endpoint, Rank: base.Rank, Adapter: adapter})
			verdict, _ := trial.Judge(subject.Cache)
			if verdict == isolation.Leaking {
				e.Trials, e.Verdict, e.Doubt = append(e.Trials, trial), verdict, ""
				return
			}
			if passed = append(passed, trial); err != nil || !verdict.Safe() {
				passed = nil
				break
			}
		}
		e.Trials = append(e.Trials, passed...)
	}
}

// settle repeats a trial until it is conclusive, with longer prompts, or shorter ones if they don't fit.
func (p *Prober) settle(ctx context.Context, keys keyPair, subject Subject, blank isolation.Trial) (trial isolation.Trial, err error) {
	half, ceiling := max(halfBlocks*int(subject.Cache.BlockSize), leastWords), mostWords
	for tried, resized := 0, 0; tried < attempts && resized < resizes; {
		trial, err = p.try(ctx, keys, subject, blank, min(half, ceiling))
		if HasCode(err, infer.ContextLengthExceeded) {
			ceiling, resized = max(min(half, ceiling)*3/4, 1), resized+1
			continue
		}
		if _, doubt := trial.Judge(subject.Cache); err != nil || doubt == "" || doubt.Lasting() {
			break
		}
		half, tried = 2*half, tried+1
	}
	return trial, err
}

// try returns the readings so far even with an error: a leak shows before the last request.
func (p *Prober) try(ctx context.Context, keys keyPair, subject Subject, t isolation.Trial, half int) (isolation.Trial, error) {
	words := isolation.Words(2 * half)
	for _, step := range []struct {
		reading *isolation.Reading
		key     string
		words   []string
	}{
		{&t.First, keys.a, words},
		{&t.Opening, keys.b, append([]string{"a"}, isolation.Words(openingWords)...)},
		{&t.Other, keys.b, words[:half]},
		{&t.Repeat, keys.a, words},
	} {
		var err error
		if *step.reading, err = p.read(ctx, step.key, subject, t, step.reading == &t.First, strings.Join(step.words, " ")); err != nil {
			return t, err
		}
	}
	return t, nil
}

// HasCode reports whether err is a gateway's refusal with this code.
func HasCode(err error, code infer.Code) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.Code == code
}
