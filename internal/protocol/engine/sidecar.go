package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"saltgate/internal/domain/pool"
)

// SidecarScheme marks the address of a sidecar. It serves nothing but metrics, so what control asks
// of an engine on its other routes comes as series of the sidecar's own.
const SidecarScheme = "sidecar://"

const (
	modelSeries   = "saltgate_engine_model_context_tokens"
	versionSeries = "saltgate_engine_version_info"
	findingSeries = "saltgate_engine_startup_info"
	failureSeries = "saltgate_engine_adapter_failure_info"
)

func isSidecar(address string) bool { return strings.HasPrefix(address, SidecarScheme) }

// Description is what a sidecar knows of its engine beyond what the engine says itself.
type Description struct {
	Startup         pool.Startup
	AdapterFailures map[string]string // by engine-side name
}

// plain keeps a label's value free of escapes.
var plain = strings.NewReplacer(`"`, "'", `\`, "/", "\n", " ")

// Describe writes an engine's metrics, followed by the series that stand for its other routes.
func (c *Client) Describe(ctx context.Context, address string, d Description, out io.Writer) error {
	models, err := c.models(ctx, address)
	if err != nil {
		return err
	}
	if err := c.get(ctx, address, "/metrics", func(body io.Reader) error { _, err := io.Copy(out, body); return err }); err != nil {
		return err
	}
	for _, model := range models {
		fmt.Fprintf(out, "%s{id=\"%s\"} %d\n", modelSeries, plain.Replace(model.ID), max(0, model.MaxModelLen, model.Meta.Context))
	}
	if v, err := c.version(ctx, address); err == nil { // llama.cpp has none
		fmt.Fprintf(out, "%s{major=\"%d\",minor=\"%d\"} 1\n", versionSeries, v.major, v.minor)
	}
	for kind, texts := range map[string][]string{"fallback": d.Startup.Fallbacks, "caution": d.Startup.Cautions, "policy": {d.Startup.Policy}} {
		for _, text := range texts {
			fmt.Fprintf(out, "%s{kind=\"%s\",text=\"%s\"} 1\n", findingSeries, kind, plain.Replace(text))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.AdapterFailures)) {
		fmt.Fprintf(out, "%s{id=\"%s\",text=\"%s\"} 1\n", failureSeries, plain.Replace(name), plain.Replace(d.AdapterFailures[name]))
	}
	return nil
}

// Description reads what Describe was given from a sidecar.
func (c *Client) Description(ctx context.Context, address string) (d Description, err error) {
	d.AdapterFailures = map[string]string{}
	err = c.samples(ctx, address, func(name, labels string, _ float64) {
		switch {
		case name == failureSeries:
			d.AdapterFailures[label(labels, "id")] = label(labels, "text")
		case name != findingSeries:
		case label(labels, "kind") == "fallback":
			d.Startup.Fallbacks = append(d.Startup.Fallbacks, label(labels, "text"))
		case label(labels, "kind") == "caution":
			d.Startup.Cautions = append(d.Startup.Cautions, label(labels, "text"))
		default:
			d.Startup.Policy = label(labels, "text")
		}
	})
	return d, err
}

func (c *Client) modelsBySidecar(ctx context.Context, address string) (models []servedModel, err error) {
	err = c.samples(ctx, address, func(name, labels string, value float64) {
		if name == modelSeries {
			models = append(models, servedModel{ID: label(labels, "id"), MaxModelLen: whole(value)})
		}
	})
	return models, err
}

func (c *Client) versionBySidecar(ctx context.Context, address string) (v version, err error) {
	found := false
	err = c.samples(ctx, address, func(name, labels string, _ float64) {
		if name == versionSeries {
			v, found = version{int(count(labels, "major")), int(count(labels, "minor"))}, true
		}
	})
	if err == nil && !found {
		err = errors.New("its sidecar reports none")
	}
	return v, err
}
