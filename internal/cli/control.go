package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/control"
	"saltgate/internal/httpd"
	"saltgate/internal/local"
	"saltgate/internal/local/programs"
	"saltgate/internal/manage"
	"saltgate/internal/onboard"
	"saltgate/internal/registry"
	"saltgate/internal/store"
	"saltgate/internal/weights"
)

// controlDrain is short: a management call that is cut off has changed all or nothing.
const controlDrain = 2 * time.Second

type controlOptions struct {
	dataDir     string
	gatewayURL  string
	canaryEvery time.Duration
	// retention is how long usage records are kept, at the least. Zero keeps them for ever.
	retention time.Duration
	policy    registry.Policy
	weights   weightsOptions
}

// controlFlags adds the settings that control and up share.
func controlFlags(cmd *cobra.Command, o *controlOptions) {
	weightsFlags(cmd, &o.weights)
	cmd.Flags().BoolVar(&o.policy.TwoPerson, "two-person-review", false, "make each price change and promotion wait for a second administrator")
	cmd.Flags().StringSliceVar(&o.policy.Licenses, "allowed-licenses", nil, "the only licences that a model may have, such as apache-2.0,mit (default: any)")
	o.policy.PriceJump = 10
	cmd.Flags().Var(&parsed[uint32]{into: &o.policy.PriceJump, kind: "factor", text: "10", parse: func(text string) (uint32, error) {
		factor, err := strconv.ParseUint(text, 10, 32)
		if err != nil || factor == 0 {
			return 0, errors.New("write a whole number, 1 or more")
		}
		return uint32(factor), nil
	}}, "price-jump-factor", "the largest change of a price, up or down, that needs no override")
	o.canaryEvery = 5 * time.Minute
	durationFlag(cmd, &o.canaryEvery, 100*time.Millisecond, "canary-every", "how often each replica's cache isolation is probed")
	cmd.Flags().Var(&parsed[time.Duration]{into: &o.retention, kind: "days", parse: func(text string) (time.Duration, error) {
		days, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16)
		if err != nil {
			return 0, errors.New("write a number of days, such as 400d")
		}
		return time.Duration(days) * 24 * time.Hour, nil
	}}, "usage-retention", "drop a month's usage records once all are this old, and keep its rollups (default: never)")
}

func controlCommand() *cobra.Command {
	var options controlOptions
	var databaseURL, listen, runtime string
	cmd := serverCommand("control", "Serve the management API, and run the pools",
		"saltgate control --database-url postgres://db/saltgate --gateway-url http://127.0.0.1:8080",
		func(cmd *cobra.Command, p *process) error {
			if runtime != "local" {
				return wrongCall{fmt.Errorf("--runtime %.40q is not available; use local", runtime)}
			}
			if address, err := url.Parse(options.gatewayURL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
				return wrongCall{fmt.Errorf("--gateway-url %.200q is not a URL such as http://127.0.0.1:8080", options.gatewayURL)}
			}
			listener, err := p.listen(listen, "listen")
			if err == nil {
				_, err = startControl(cmd, p, listener, databaseURL, options)
			}
			return err
		})
	databaseFlag(cmd, &databaseURL)
	dataDirFlag(cmd, &options.dataDir, "where weights, installed programs and engine logs are kept")
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8081", "address of the management API")
	cmd.Flags().StringVar(&options.gatewayURL, "gateway-url", "http://127.0.0.1:8080", "the gateway through which replicas are probed")
	cmd.Flags().StringVar(&runtime, "runtime", "local", "what starts the engines")
	controlFlags(cmd, &options)
	return cmd
}

func finder(cmd *cobra.Command, dataDir string) programs.Finder {
	return programs.Finder{Dir: filepath.Join(dataDir, "programs"), Log: cmd.ErrOrStderr()}
}

func startControl(cmd *cobra.Command, p *process, listener *httpd.Server, databaseURL string, o controlOptions) (*onboard.Service, error) {
	dataDir, err := filepath.Abs(o.dataDir)
	if err != nil {
		return nil, err
	}
	db, err := store.Open(p.stopping, databaseURL)
	if err != nil {
		return nil, err
	}
	p.onStop(db.Close)

	cache, err := o.weights.open(cmd, dataDir)
	if err != nil {
		return nil, err
	}
	runtime := &local.Runtime{DataDir: dataDir, Programs: finder(cmd, dataDir), Weights: cache}
	p.onStop(runtime.Close)
	service := &onboard.Service{Store: db, Weights: cache, Policy: o.policy, Control: control.New(db, control.Config{
		Runtime: runtime, GatewayURL: o.gatewayURL, CanaryEvery: o.canaryEvery, Log: p.log, Metrics: p.metrics,
		FetchAdapter: func(ctx context.Context, encoded []byte) (string, error) {
			var manifest weights.Manifest
			if err := json.Unmarshal(encoded, &manifest); err != nil {
				return "", err
			}
			return cache.Fetch(ctx, manifest, weights.Safetensors)
		},
	})}
	p.loop(service.Control.Run)
	p.loop(func(ctx context.Context) { control.KeepHouse(ctx, db, o.retention, p.log) })

	listener.Serve(manage.Handler(service, p.log, p.metrics), db.Ping, p.log)
	p.onStop(func() {
		deadline, cancel := context.WithTimeout(p.hurried, controlDrain)
		defer cancel()
		listener.Drain(deadline, context.Canceled)
	})
	p.log.Info("serving the management API", "url", listener.URL())
	return service, nil
}
