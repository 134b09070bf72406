package observe

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/tenant"
	"saltgate/internal/gateway/meter"
)

// traffic is the counts by route and by tenant.
type traffic struct {
	responses              *prometheus.CounterVec
	requests, aborts, shed *prometheus.CounterVec
	tenants                tenant.Labels
}

func newTraffic(registry prometheus.Registerer) *traffic {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	t := &traffic{
		responses: counter("saltgate_responses_total", "Responses, by route and by error code or ok.", "route", "code"),
		requests:  counter("saltgate_tenant_requests_total", "Admitted requests of each tenant.", "tenant"),
		aborts:    counter("saltgate_tenant_aborts_total", "Those of them that the client gave up while an engine worked on them.", "tenant"),
		shed:      counter("saltgate_tenant_shed_total", "Those of them that were shed.", "tenant"),
	}
	for _, family := range []*prometheus.CounterVec{t.requests, t.aborts, t.shed} {
		family.WithLabelValues(tenant.OtherLabel)
	}
	return t
}

func (t *traffic) add(r *Request) {
	if t.responses.WithLabelValues(r.Route, r.code()).Inc(); r.Usage == nil {
		return
	}
	label := t.tenants.Of(r.Usage.TenantID)
	t.requests.WithLabelValues(label).Inc()
	t.aborts.WithLabelValues(label).Add(oneIf(r.Usage.Outcome == billing.Cancelled))
	t.shed.WithLabelValues(label).Add(oneIf(r.Shed != ""))
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func exportMeter(registry prometheus.Registerer, money *meter.Meter) {
	gauge := func(name, help string, value func(meter.Status) float64) {
		promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return value(money.Status()) })
	}
	counter := func(name, help string, value func(meter.Status) int) {
		promauto.With(registry).NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(value(money.Status())) })
	}
	gauge("saltgate_open_requests", "Requests that are admitted and have not ended.", func(s meter.Status) float64 { return float64(s.OpenHolds) })
	gauge("saltgate_unsettled_requests", "Requests that have ended and are not in the store yet.", func(s meter.Status) float64 { return float64(s.Unsettled) })
	gauge("saltgate_settlement_lag_seconds", "How long the oldest of them has waited.", func(s meter.Status) float64 { return s.Lag.Seconds() })
	gauge("saltgate_store_up", "1 while the store answers this gateway.", func(s meter.Status) float64 { return oneIf(s.StoreUp) })
	gauge("saltgate_on_grace", "1 while this gateway admits requests without the store.", func(s meter.Status) float64 { return oneIf(s.OnGrace) })
	counter("saltgate_store_failures_total", "Writes to the store that failed, and were sent again.", func(s meter.Status) int { return s.Failures })
	counter("saltgate_dropped_records_total", "Usage records that the ledger refused. Each is parked.", func(s meter.Status) int { return s.Parked })
	counter("saltgate_store_rollbacks_total", "Times that the store had lost writes which it had confirmed.", func(s meter.Status) int { return s.Rollbacks })
}
