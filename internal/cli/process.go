package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"

	"saltgate/internal/protocol/httpd"
)

// process is what the long-running commands share: a log, metrics, signals and an orderly stop.
type process struct {
	log     *slog.Logger
	metrics *prometheus.Registry
	// stopping ends at the first signal, and hurried at the second.
	stopping, hurried context.Context
	stops             []func() error
}

// serverCommand makes a command that runs start, waits for a signal, and then undoes what start did.
func serverCommand(use, short, example string, start func(*cobra.Command, *process) error) *cobra.Command {
	var metricsListen string
	cmd := command(use, short, example, func(cmd *cobra.Command, _ []string) error {
		p := newProcess(cmd)
		err := p.serveMetrics(metricsListen)
		if err == nil {
			err = start(cmd, p)
		}
		if p.stopping.Err() != nil {
			err = nil // a start that was interrupted has not failed
		}
		if err == nil {
			<-p.stopping.Done()
			p.log.Info("stopping when the open requests have ended; a second signal cuts them off")
		}
		for _, stop := range slices.Backward(p.stops) {
			err = errors.Join(err, stop())
		}
		return err
	})
	cmd.Flags().StringVar(&metricsListen, "metrics-listen", "", "address for Prometheus metrics (off unless set)")
	return cmd
}

func newProcess(cmd *cobra.Command) *process {
	p := &process{log: slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)), metrics: prometheus.NewRegistry()}
	if wants(cmd, "json") {
		p.log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
	}
	p.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// Ctrl-C also ends whatever reads our log, and writing to it must not cut the drain short.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	var stop, hurry context.CancelFunc
	p.stopping, stop = context.WithCancel(context.Background())
	p.hurried, hurry = context.WithCancel(context.Background())
	go func() {
		<-signals
		stop()
		<-signals
		hurry()
	}()
	return p
}

// onStop adds a step to the stop. Steps run in reverse order, so each part outlives those that use it.
func (p *process) onStop(stop func()) {
	p.stops = append(p.stops, func() error { stop(); return nil })
}

// background runs a loop until its turn comes in the stop.
func (p *process) background(run func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() { result <- run(ctx) }()
	p.stops = append(p.stops, func() error {
		cancel()
		return <-result
	})
}

// vital is background for a loop that the process must not outlive.
func (p *process) vital(run func(context.Context) error) {
	p.background(func(ctx context.Context) error {
		err := run(ctx)
		if ctx.Err() == nil {
			p.log.Error("ending at once", "error", err)
			os.Exit(exitFailure)
		}
		return err
	})
}

// loop is background for a loop that can't fail.
func (p *process) loop(run func(context.Context)) {
	p.background(func(ctx context.Context) error { run(ctx); return nil })
}

func (p *process) listen(address, flag string) (*httpd.Server, error) {
	listener, err := httpd.Listen(address, flag)
	if err == nil {
		p.onStop(listener.Close)
	}
	return listener, err
}

func (p *process) serveMetrics(address string) error {
	if address == "" {
		return nil
	}
	listener, err := p.listen(address, "metrics-listen")
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(p.metrics, promhttp.HandlerOpts{}))
	listener.Serve(mux, func(context.Context) error { return nil }, p.log)
	p.log.Info("serving metrics", "url", listener.URL())
	return nil
}
