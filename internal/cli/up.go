package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"saltgate/internal/app/quickstart"
	"saltgate/internal/control/console"
	"saltgate/internal/model/disk"
	"saltgate/internal/runtime/local/child"
	"saltgate/internal/runtime/local/postgres"
	"saltgate/internal/store"
)

type upOptions struct {
	gateway       gatewayOptions
	control       controlOptions
	controlListen string
	databaseURL   string
	model         string
	noModel       bool
}

// readyLine is what up prints once it serves.
type readyLine struct {
	URL        string `json:"url"`
	ControlURL string `json:"control_url"`
	APIKey     string `json:"api_key"`
	Model      string `json:"model"`
	ConsoleURL string `json:"console_url"` // signs its first visitor in
}

func upCommand() *cobra.Command {
	var o upOptions
	cmd := serverCommand("up", "Run everything on this machine: Postgres, the gateway, control and a model",
		"saltgate up --model Qwen/Qwen3-0.6B",
		func(cmd *cobra.Command, p *process) error {
			if o.noModel && o.model != "" {
				return wrongCall{errors.New("--model and --no-model contradict each other")}
			}
			if err := o.control.console.check(); err != nil {
				return err
			}
			if err := o.gateway.chooseSpool(cmd, o.control.dataDir); err != nil {
				return err
			}
			ready, err := up(cmd, p, o)
			if err != nil {
				_, free, _ := disk.Space(o.control.dataDir) // err is the one to tell
				return adviseOnFullDisk(err, o.control.dataDir, free)
			}
			if wants(cmd, "json") {
				return printJSON(cmd.OutOrStdout(), ready)
			}
			ready.greet(cmd.OutOrStdout())
			return nil
		})
	dataDirFlag(cmd, &o.control.dataDir, "where the database, the weights and the credentials are kept")
	cmd.Flags().StringVar(&o.controlListen, "control-listen", "127.0.0.1:8081", "address of the management API")
	cmd.Flags().StringVar(&o.databaseURL, "database-url", "", "use this Postgres instead of a private one")
	cmd.Flags().StringVar(&o.model, "model", "", "hub repository or folder to serve (default: the last one, or "+quickstart.DefaultModel+")")
	cmd.Flags().BoolVar(&o.noModel, "no-model", false, "set up no model; add yours with saltgate apply")
	gatewayFlags(cmd, &o.gateway)
	controlFlags(cmd, &o.control)
	return cmd
}

func up(cmd *cobra.Command, p *process, o upOptions) (ready readyLine, err error) {
	dataDir, err := claimDataDir(p, o.control.dataDir)
	if err != nil {
		return ready, err
	}
	// Before anything slow, so that a port in use is told at once.
	inference, err := p.listenSecurely(o.gateway.listen, o.gateway.tls)
	if err != nil {
		return ready, err
	}
	management, err := p.listen(o.controlListen, "control-listen")
	if err != nil {
		return ready, err
	}
	ready.URL, ready.ControlURL = inference.URL(), management.URL()
	o.control.console.publicGatewayURL, o.gateway.secretFile = cmp.Or(o.control.console.publicGatewayURL, ready.URL), filepath.Join(dataDir, secretFile)
	if o.control.gatewayURL, err = inference.LocalURL(); err != nil {
		return ready, err
	}

	found := credentials{ControlURL: ready.ControlURL}
	if o.databaseURL == "" {
		if o.databaseURL, err = startPostgres(cmd, p, dataDir); err != nil {
			return ready, err
		}
		found.DatabaseURL = o.databaseURL
	}
	if _, _, err := store.Migrate(p.stopping, o.databaseURL); err != nil {
		return ready, err
	}
	if err := ensureSecret(o.gateway.secretFile); err != nil {
		return ready, err
	}
	// Control first, so that it stops last: its engines must outlive the gateway's drain.
	service, err := startControl(cmd, p, management, o.databaseURL, o.control)
	if err != nil {
		return ready, err
	}
	// The store may still list the engines of a run that was killed, and the gateway must not load those.
	if err := service.Control.Reconcile(p.stopping); err != nil {
		return ready, err
	}
	if err := startGateway(p, inference, o.databaseURL, o.gateway); err != nil {
		return ready, err
	}
	if ready.APIKey, err = keepCredentials(p.stopping, service.Store, dataDir, found); err != nil {
		return ready, err
	}
	if !o.noModel {
		if ready.Model, err = quickstart.ServeModel(p.stopping, service, finder(cmd, dataDir), o.model); err != nil {
			return ready, err
		}
	}
	code, err := quickstart.SignInCode(p.stopping, service.Store)
	ready.ConsoleURL = console.Link(cmp.Or(o.control.console.publicURL, ready.ControlURL), code)
	return ready, err
}

func claimDataDir(p *process, path string) (string, error) {
	dataDir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	lock, err := child.TryLock(filepath.Join(dataDir, "up.lock"))
	if errors.Is(err, child.ErrInUse) {
		return "", fmt.Errorf("another saltgate up is using %s; stop it, or choose another --data-dir", dataDir)
	}
	if err != nil {
		return "", fmt.Errorf("%w; choose a --data-dir that you can write to", err)
	}
	p.onStop(lock.Unlock)
	return dataDir, nil
}

// startPostgres runs a private server, and starts it again whenever it dies.
func startPostgres(cmd *cobra.Command, p *process, dataDir string) (url string, err error) {
	config := postgres.Config{DataDir: filepath.Join(dataDir, "postgres")}
	if config.BinDir, err = finder(cmd, dataDir).Postgres(p.stopping); err != nil {
		return "", err
	}
	server, err := postgres.Start(p.stopping, config)
	if err != nil {
		return "", err
	}
	url = server.URL("postgres")
	p.loop(func(ctx context.Context) {
		for {
			select {
			case <-ctx.Done():
				server.Stop()
				return
			case <-server.Done():
			}
			p.log.Error("Postgres has ended; starting it again", "error", server.Err())
			time.Sleep(time.Second)
			if next, err := postgres.Start(ctx, config); err == nil {
				server = next
			} else {
				p.log.Error("start Postgres", "error", err)
			}
		}
	})
	return url, nil
}

func keepCredentials(ctx context.Context, db *store.Store, dataDir string, found credentials) (apiKey string, err error) {
	saved, err := readCredentials(dataDir)
	if err != nil {
		return "", err
	}
	if saved.AdminToken, err = quickstart.Admin(ctx, db, saved.AdminToken); err != nil {
		return "", err
	}
	if saved.APIKey, err = quickstart.Key(ctx, db, saved.APIKey); err != nil {
		return "", err
	}
	saved.ControlURL, saved.DatabaseURL = found.ControlURL, found.DatabaseURL
	return saved.APIKey, saved.write(dataDir)
}

func (r readyLine) greet(w io.Writer) {
	fmt.Fprintf(w, "\nSaltgate is ready. Ctrl-C stops it.\n\n  URL      %s/v1\n  API key  %s\n  Console  %s\n", r.URL, r.APIKey, r.ConsoleURL)
	if r.Model == "" {
		fmt.Fprintf(w, "\nAdd a model with saltgate apply, then try:\n\n  curl %s/v1/models -H 'Authorization: Bearer %s'\n\n", r.URL, r.APIKey)
		return
	}
	fmt.Fprintf(w, "  Model    %s\n\nTry it:\n\n  curl %s/v1/chat/completions -H 'Authorization: Bearer %s' "+
		`-d '{"model":"%[1]s","temperature":0,"max_tokens":64,"messages":[{"role":"user","content":"What is the capital of France?"}]}'`+
		"\n\nThen see the charge: saltgate usage list --tenant %[4]s\n\n", r.Model, r.URL, r.APIKey, quickstart.Tenant)
}
