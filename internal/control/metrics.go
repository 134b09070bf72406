package control

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"saltgate/internal/isolation"
	"saltgate/internal/pool"
)

type metrics struct {
	replicas, wanted, coldStart, isolation, lastVerdict *prometheus.GaugeVec
	probes                                              *prometheus.CounterVec
}

func newMetrics(registry prometheus.Registerer) *metrics {
	gauge := func(name, help string, labels ...string) *prometheus.GaugeVec {
		return promauto.With(registry).NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, labels)
	}
	return &metrics{
		replicas:    gauge("saltgate_pool_replicas", "Replicas of each pool, by state.", "pool", "state"),
		wanted:      gauge("saltgate_pool_wanted_replicas", "Replicas that each pool is to have.", "pool"),
		coldStart:   gauge("saltgate_pool_cold_start_seconds", "How long each pool's last replica took to serve.", "pool"),
		isolation:   gauge("saltgate_isolation_replicas", "Ready replicas of each pool, by what is known of their cache.", "pool", "isolation"),
		lastVerdict: gauge("saltgate_isolation_last_verdict_timestamp_seconds", "When the ready replica that has waited longest last had a conclusive probe.", "pool"),
		probes: promauto.With(registry).NewCounterVec(
			prometheus.CounterOpts{Name: "saltgate_isolation_probes_total", Help: "Probes by verdict; unknown is inconclusive."}, []string{"pool", "verdict"}),
	}
}

// set writes every series of a pool, so that none is absent for being zero.
func (m *metrics) set(name string, members []*member, scaling pool.Sizing) {
	m.wanted.WithLabelValues(name).Set(float64(scaling.Replicas))
	m.coldStart.WithLabelValues(name).Set(scaling.ColdStartSeconds)
	states := map[pool.State]float64{pool.Starting: 0, pool.Ready: 0, pool.Unhealthy: 0, pool.Draining: 0}
	verdicts, oldest := map[isolation.State]float64{}, 0.0
	for _, member := range members {
		if states[member.State]++; member.State != pool.Ready {
			continue
		}
		verdicts[member.Isolation]++
		if at := float64(member.canary.lastVerdict); states[pool.Ready] == 1 || at < oldest {
			oldest = at
		}
	}
	for state, count := range states {
		m.replicas.WithLabelValues(name, string(state)).Set(count)
	}
	for _, state := range isolation.States {
		m.isolation.WithLabelValues(name, string(state)).Set(verdicts[state])
		m.probes.WithLabelValues(name, string(state))
	}
	m.lastVerdict.WithLabelValues(name).Set(oldest)
}

func (m *metrics) forget(name string) {
	for _, family := range []*prometheus.MetricVec{m.replicas.MetricVec, m.wanted.MetricVec, m.coldStart.MetricVec, m.isolation.MetricVec, m.lastVerdict.MetricVec, m.probes.MetricVec} {
		family.DeletePartialMatch(prometheus.Labels{"pool": name})
	}
}
