package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"saltgate/internal/model/weights"
	"saltgate/internal/protocol/engine"
	"saltgate/internal/runtime/local"
	"saltgate/internal/runtime/sidecar"
)

func podFlags(cmd *cobra.Command, pod *sidecar.Pod) {
	cmd.Flags().StringVar(&pod.SharedDir, "shared-dir", "/run/saltgate", "the folder that the pod's containers share")
	cmd.Flags().StringVar(&pod.EngineURL, "engine-url", "http://127.0.0.1:8000", "the engine, on the pod's loopback")
}

func sidecarCommand() *cobra.Command {
	s := &sidecar.Sidecar{Engines: engine.NewClient()}
	var options weightsOptions
	var listen, dataDir, manifestText, kind, adaptersFile string
	cmd := serverCommand("sidecar", "Inside an engine's pod: fetch its weights, load its adapters and serve its metrics",
		`saltgate sidecar --manifest "$(cat manifest.json)"`,
		func(cmd *cobra.Command, p *process) (err error) {
			var manifest weights.Manifest
			if json.Unmarshal([]byte(manifestText), &manifest) != nil {
				return wrongCall{errors.New("--manifest is not a model's manifest; control sets it for each pod that it makes")}
			}
			if s.Weights, err = options.open(cmd, dataDir); err != nil {
				return err
			}
			s.Log = p.log
			if err := s.Prepare(p.stopping, manifest, local.Format(kind)); err != nil {
				return err
			}
			// Only now: the open port is what lets the engine's container start.
			listener, err := p.listen(listen, "listen")
			if err != nil {
				return err
			}
			listener.Serve(s.Handler(), func(context.Context) error { return nil }, p.log)
			p.loop(func(ctx context.Context) { s.KeepAdapters(ctx, adaptersFile) })
			p.log.Info("serving the engine's metrics", "url", listener.URL())
			return nil
		})
	podFlags(cmd, &s.Pod)
	weightsFlags(cmd, &options)
	dataDirFlag(cmd, &dataDir, "where the node's weights are cached")
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:9410", "address of the metrics")
	cmd.Flags().StringVar(&manifestText, "manifest", "", "the model's pinned files, as JSON")
	cmd.Flags().StringVar(&kind, "engine-kind", "vllm", "the engine that is to read the weights")
	cmd.Flags().StringVar(&adaptersFile, "adapters-file", "", "the adapters to keep loaded, as JSON")
	cmd.AddCommand(engineCommand(), drainCommand())
	return cmd
}

func engineCommand() *cobra.Command {
	var pod sidecar.Pod
	cmd := command("engine", "Run an engine, and keep requests' text out of its log", fmt.Sprintf("saltgate sidecar engine -- vllm serve %s", sidecar.WeightsArgument),
		func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGINT, syscall.SIGTERM)
			defer stop()
			return pod.RunEngine(ctx, args, cmd.OutOrStdout())
		})
	cmd.Args = cobra.MinimumNArgs(1)
	podFlags(cmd, &pod)
	return cmd
}

func drainCommand() *cobra.Command {
	var pod sidecar.Pod
	lag := sidecar.RoutingLag
	cmd := command("drain", "Wait until the engine has no running or waiting request", "saltgate sidecar drain",
		func(cmd *cobra.Command, _ []string) error {
			pod.Drain(cmd.Context(), lag)
			return nil
		})
	podFlags(cmd, &pod)
	durationFlag(cmd, &lag, 0, "routing-lag", "how long gateways may go on sending requests")
	return cmd
}
