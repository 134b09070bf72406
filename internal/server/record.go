package server

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"saltgate/internal/billing"
	"saltgate/internal/infer"
	"saltgate/internal/tenant"
)

// Every label's values come from a closed list or from the catalogue, never from a client.
type metrics struct {
	responses, requests, tokens, cost *prometheus.CounterVec
	firstToken, duration              *prometheus.HistogramVec
	tenantRequests, tenantAborts      *prometheus.CounterVec
	tenants                           tenant.Labels
}

func newMetrics(registry prometheus.Registerer) *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string) *prometheus.HistogramVec {
		buckets := []float64{0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 900}
		return promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, []string{"model"})
	}
	return &metrics{
		responses:      counter("saltgate_responses_total", "Responses, by route and by error code or ok.", "route", "code"),
		requests:       counter("saltgate_requests_total", "Admitted requests, by how they ended.", "model", "outcome"),
		tokens:         counter("saltgate_tokens_total", "Tokens of admitted requests. Cached ones are part of the prompt.", "model", "kind"),
		cost:           counter("saltgate_cost_total", "Money charged. The ledger has the exact figures.", "model"),
		tenantRequests: counter("saltgate_tenant_requests_total", "Admitted requests of each tenant.", "tenant"),
		tenantAborts:   counter("saltgate_tenant_aborts_total", "Those of them that the client gave up while an engine worked on them.", "tenant"),
		firstToken:     histogram("saltgate_time_to_first_token_seconds", "From a request's arrival to its first token."),
		duration:       histogram("saltgate_request_duration_seconds", "From a request's arrival to its end."),
	}
}

func (m *metrics) add(usage *billing.Usage) {
	if usage.TenantID == tenant.SystemID {
		return // probes are not traffic; control counts them
	}
	label := m.tenants.Of(usage.TenantID)
	m.tenantRequests.WithLabelValues(label).Inc()
	if aborts := m.tenantAborts.WithLabelValues(label); usage.Outcome == billing.Cancelled {
		aborts.Inc()
	}
	m.requests.WithLabelValues(usage.Model, string(usage.Outcome)).Inc()
	m.tokens.WithLabelValues(usage.Model, "prompt").Add(float64(usage.PromptTokens))
	m.tokens.WithLabelValues(usage.Model, "cached").Add(float64(usage.Cached()))
	m.tokens.WithLabelValues(usage.Model, "completion").Add(float64(usage.CompletionTokens))
	m.cost.WithLabelValues(usage.Model).Add(float64(usage.Cost) / float64(billing.Unit))
	m.duration.WithLabelValues(usage.Model).Observe(float64(usage.DurationMS) / 1000)
	if usage.FirstTokenMS > 0 {
		m.firstToken.WithLabelValues(usage.Model).Observe(float64(usage.FirstTokenMS) / 1000)
	}
}

func (x *exchange) isProbe() bool {
	return x.ticket.Caller.Tenant != nil && x.ticket.Caller.Tenant.IsSystem()
}

func codeOf(failure *infer.Error) string {
	if failure == nil {
		return "ok"
	}
	return string(failure.Code)
}

// record counts a response, and logs its request.
func (s *Server) record(x *exchange, failure *infer.Error) {
	if !x.isProbe() {
		s.metrics.responses.WithLabelValues(x.route, codeOf(failure)).Inc()
	}
	s.log(x, failure)
}

// log counts a request's usage and writes its one line, which holds nothing that the client wrote.
func (s *Server) log(x *exchange, failure *infer.Error) {
	level := slog.LevelInfo
	if failure != nil && failure.Status() >= http.StatusInternalServerError {
		level = slog.LevelWarn
	} else if x.isProbe() {
		level = slog.LevelDebug
	}

	line := []slog.Attr{slog.String("id", x.ticket.ID.String()), slog.String("route", x.route), slog.String("code", codeOf(failure))}
	if key := x.ticket.Caller.Key; key != nil {
		line = append(line, slog.String("tenant", key.TenantID), slog.String("key_id", key.ID))
	}
	if usage := x.usage; usage != nil {
		s.metrics.add(usage)
		line = append(line, slog.String("model", usage.Model), slog.String("outcome", string(usage.Outcome)),
			slog.Int64("prompt_tokens", usage.PromptTokens), slog.Int64("completion_tokens", usage.CompletionTokens),
			slog.String("cost", usage.Cost.String()))
	}
	line = append(line, slog.Int64("ms", time.Since(x.ticket.Arrived).Milliseconds()))
	if failure != nil && failure.Cause != nil {
		line = append(line, slog.String("cause", failure.Cause.Error()))
	}
	s.config.Log.LogAttrs(context.Background(), level, "request", line...)
}
