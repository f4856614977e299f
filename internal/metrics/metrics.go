// Package metrics is what a node tells Prometheus. No metric has the event as a
// label, so that making and deleting events cannot grow the number of series.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/shakehall/shakehall/internal/protocol"
)

var (
	registry = prometheus.NewRegistry()
	add      = promauto.With(registry)
)

// Matches and draws are counted by the node that commits them, so their sums
// over all nodes count each once.
var (
	Sockets = add.NewGauge(prometheus.GaugeOpts{
		Name: "shakehall_sockets", Help: "Open WebSockets.",
	})
	Shakes = add.NewCounter(prometheus.CounterOpts{
		Name: "shakehall_shakes_total", Help: "Shakes that were acknowledged.",
	})
	Matches = add.NewCounter(prometheus.CounterOpts{
		Name: "shakehall_matches_total", Help: "Pairs that this node committed to the ledger.",
	})
	PassSeconds = add.NewHistogram(prometheus.HistogramOpts{
		Name: "shakehall_pass_seconds", Help: "Length of the pairing passes that this node finished.",
		Buckets: prometheus.ExponentialBuckets(0.005, 2, 12),
	})
	Draws = add.NewCounterVec(prometheus.CounterOpts{
		Name: "shakehall_draws_total", Help: "Draws that this node committed to the ledger.",
	}, []string{"outcome"})
	RefusedDraws = add.NewCounterVec(prometheus.CounterOpts{
		Name: "shakehall_refused_draws_total", Help: "Draws that were answered with an error.",
	}, []string{"code"})
	Rebuilds = add.NewCounter(prometheus.CounterOpts{
		Name: "shakehall_rebuilds_total", Help: "Times that this node found Redis out of step with the ledger, and loaded an event again.",
	})
	dropped = add.NewCounterVec(prometheus.CounterOpts{
		Name: "shakehall_dropped_clients_total", Help: "Sockets that the server gave up on.",
	}, []string{"reason"})
)

// The reasons for dropping a client.
var (
	DroppedSlowReader = dropped.WithLabelValues("slow_reader")
	DroppedSilent     = dropped.WithLabelValues("silent")
	DroppedNoHello    = dropped.WithLabelValues("no_hello")
	DroppedNoRoom     = dropped.WithLabelValues("no_room")
	DroppedOversized  = dropped.WithLabelValues("oversized")
	DroppedFlood      = dropped.WithLabelValues("flood")
)

func init() {
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// A rate misses the first increase of a series that did not exist before.
	Draws.WithLabelValues(string(protocol.OutcomeWin))
	Draws.WithLabelValues(string(protocol.OutcomeMiss))
	RefusedDraws.WithLabelValues(string(protocol.Unavailable))
}

// Handler serves the metrics. It asks for the ledger's lag at each scrape,
// because a loop that set it would stand still just when the ledger does.
func Handler(ledgerLag func() time.Duration) http.Handler {
	own := prometheus.NewRegistry()
	own.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "shakehall_ledger_lag_seconds", Help: "Time since the ledger was last known to hold all of every running event's journal.",
	}, func() float64 { return ledgerLag().Seconds() }))
	return promhttp.HandlerFor(prometheus.Gatherers{registry, own}, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}
