package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"saltgate/internal/isolation"
)

// Report is a whole run.
type Report struct {
	Finding
	URL      string  `json:"url"`
	Model    string  `json:"model"`
	Endpoint string  `json:"endpoint"`
	Trials   int     `json:"trials"`
	Words    int     `json:"prompt_words"` // fewer than asked for, if those did not fit
	Samples  Samples `json:"samples"`
}

type run struct {
	*client
	target  target
	words   int
	samples Samples
}

// Run measures a service and judges it. The options must have passed Check.
func Run(ctx context.Context, o Options, progress *Progress) (Report, error) {
	base, err := baseURL(o.URL)
	if err != nil {
		return Report{}, err
	}
	r := run{client: newClient(base, o, progress), target: target{o.Endpoint, o.Model, "max_tokens"}, words: o.Words}
	defer r.http.CloseIdleConnections()
	defer progress.clear()

	if o.Model == "" {
		if r.target.model, err = r.firstModel(ctx); err != nil {
			return Report{}, err
		}
	}
	if err := r.warm(ctx); err != nil {
		return Report{}, err
	}
	tokens, err := r.fit(ctx)
	if err != nil {
		return Report{}, err
	}
	if r.words < o.Words {
		progress.note("The service refused %d words, so the prompts are shorter.", o.Words)
	}
	progress.note("Checking %q at %s: %d trials of 4 prompts of %d words, about %d tokens in all.",
		r.target.model, base, o.Trials, r.words, tokens*int64(4*o.Trials+1))
	for done := range o.Trials {
		progress.trials(done, o.Trials)
		if err := r.trial(ctx); err != nil {
			return Report{}, err
		}
	}
	return Report{Judge(r.samples), base, r.target.model, o.Endpoint, o.Trials, r.words, r.samples}, nil
}

func prompt(words int) string { return strings.Join(isolation.Words(words), " ") }

// warm sends one word under each key. That opens the connection, fills whatever the service keeps
// for a key, and finds a bad key or model before anything is spent.
func (r *run) warm(ctx context.Context) error {
	for _, k := range []key{r.a, r.b} {
		sample, err := r.measure(ctx, k, r.target, prompt(1))
		// Some models take only the newer name. It isn't tried first: older services ignore it, and write on.
		if refused, ok := errors.AsType[refusal](err); ok && strings.Contains(refused.message, "max_completion_tokens") {
			r.target.limitField = "max_completion_tokens"
			sample, err = r.measure(ctx, k, r.target, prompt(1))
		}
		if err != nil {
			return err
		}
		if sample.Prompt != nil {
			r.samples.Opening = max(r.samples.Opening, *sample.Prompt)
		}
	}
	return nil
}

// fit halves the prompt until the service takes it, and returns roughly its tokens. One word has
// passed, so a bad request now is about the length, however the service words it.
func (r *run) fit(ctx context.Context) (tokens int64, err error) {
	for {
		// Prompts of equal words can differ in tokens, so this one is longer than any trial's.
		tried := r.words + r.words/16
		sample, err := r.measure(ctx, r.a, r.target, prompt(tried))
		refused, _ := errors.AsType[refusal](err)
		switch {
		case err == nil && sample.Prompt == nil:
			return int64(r.words), nil
		case err == nil:
			return r.samples.Opening + (*sample.Prompt-r.samples.Opening)*int64(r.words)/int64(tried), nil
		case refused.status != http.StatusBadRequest && refused.status != http.StatusRequestEntityTooLarge && refused.status != http.StatusUnprocessableEntity:
			return 0, err
		case r.words == minWords:
			return 0, fmt.Errorf("even a prompt of %d words does not fit (%d %s); choose a --model with a longer context", tried, refused.status, refused.message)
		}
		r.words = max(r.words/2, minWords)
	}
}

// trial has B send all of A's prompt, the longest prefix there is. B's request and A's repeat then
// differ only in the key, so any cache that A is seen to hit is one that B would hit if it were shared.
func (r *run) trial(ctx context.Context) error {
	own, s := prompt(r.words), &r.samples
	steps := []struct {
		key    key
		prompt string
		into   *[]Sample
	}{{r.a, own, &s.First}, {r.a, own, &s.Repeat}, {r.b, own, &s.Shared}, {r.b, prompt(r.words), &s.Unrelated}}
	// In a fixed order, a change in load or an eviction would always fall on the same kind.
	rest := steps[1:]
	rand.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	for _, step := range steps {
		sample, err := r.measure(ctx, step.key, r.target, step.prompt)
		if err != nil {
			return err
		}
		*step.into = append(*step.into, sample)
	}
	return nil
}
