package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/isolation"
	"saltgate/internal/domain/pool"
	"saltgate/internal/domain/report"
	"saltgate/internal/probe"
)

// statusTimeout bounds a reading of an engine's status.
const statusTimeout = 10 * time.Second

// trial is one pool's way through the gate.
type trial struct {
	*Gate
	launch pool.Launch

	replicas []pool.Replica // the first gets the requests
	line     probe.Line
	noEngine error // kept, so that each later check doesn't wait again
	// tokensPerWord is 0 until it has been measured.
	tokensPerWord float64

	// Of the check that runs.
	result   report.Check
	findings []string
}

type progressKey struct{}

// WithProgress has the runs under a context tell what they are doing, a line at a time.
func WithProgress(ctx context.Context, tell func(line string)) context.Context {
	return context.WithValue(ctx, progressKey{}, tell)
}

func (t *trial) tell(ctx context.Context, format string, args ...any) {
	if tell, watched := ctx.Value(progressKey{}).(func(string)); watched {
		tell(fmt.Sprintf("%s: %s: %s", t.launch.Pool, t.result.Name, fmt.Sprintf(format, args...)))
	}
}

func (t *trial) run(ctx context.Context, c check) report.Check {
	t.result, t.findings = report.Check{Name: c.name, Status: report.Passed}, nil
	t.tell(ctx, "running")
	err := c.run(t, ctx)
	if t.result.Detail = strings.Join(t.findings, "; "); err != nil {
		t.result.Status, t.result.Detail = report.Failed, err.Error()
	}
	t.tell(ctx, "%s", t.result.Status)
	return t.result
}

func (t *trial) found(format string, args ...any) { t.findings = appendNew(t.findings, format, args) }

func (t *trial) flag(format string, args ...any) {
	t.result.Flags = appendNew(t.result.Flags, format, args)
}

func appendNew(lines []string, format string, args []any) []string {
	if line := fmt.Sprintf(format, args...); !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

// withEngine finds the replicas before each check, since one may have been replaced during the last.
func withEngine(run func(*trial, context.Context) error) func(*trial, context.Context) error {
	return func(t *trial, ctx context.Context) error {
		if t.noEngine == nil {
			t.replicas, t.noEngine = t.Await(ctx, t.launch.Pool)
		}
		if t.result.NoEngine = t.noEngine != nil; t.result.NoEngine {
			return t.noEngine
		}
		t.line = t.Prober.Line(t.launch.Model.Name, t.replicas[0].ID)
		return run(t, ctx)
	}
}

func lacks(capability string) func(*trial) string {
	return func(t *trial) string {
		if t.launch.Model.Can(capability) {
			return ""
		}
		return "the model does not have this capability"
	}
}

func (t *trial) hasEndpoints() bool { return t.launch.Spec.Replicas == nil }

// contextLength is the most that a request to the replica can hold.
func (t *trial) contextLength() int64 {
	length := min(t.launch.ContextLength(), t.launch.Model.ContextLength())
	if own := t.replicas[0].ContextLength; own > 0 {
		return min(length, own)
	}
	return length
}

// read sends a text to the route of the model's task, for an exact number of output tokens if it makes any.
func (t *trial) read(ctx context.Context, text string, output int64) (probe.Reply, error) {
	switch t.launch.Model.Spec.Task {
	case v1alpha1.TaskEmbed:
		return t.line.Embed(ctx, text)
	case v1alpha1.TaskRerank:
		return t.line.Rerank(ctx, "a", text)
	}
	return t.line.Complete(ctx, probe.Body{"prompt": text, "max_tokens": output, "ignore_eos": true})
}

func words(count int) string { return strings.Join(isolation.Words(max(count, 1)), " ") }

// wordsFor returns how many words make about so many tokens. The request that finds out also warms the engine.
func (t *trial) wordsFor(ctx context.Context, tokens int64) (int, error) {
	if t.tokensPerWord == 0 {
		sample := int(min(32, t.contextLength()/8+1))
		reply, err := t.read(ctx, words(sample), 2)
		if err != nil {
			return 0, fmt.Errorf("a short prompt failed: %w", err)
		}
		t.tokensPerWord = max(float64(reply.PromptTokens)/float64(sample), 1)
	}
	return int(float64(tokens) / t.tokensPerWord), nil
}
