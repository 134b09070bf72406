package engine

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"saltgate/api/v1alpha1"
)

const maxStatusBytes = 8 << 20

// Healthy returns nil if the engine has loaded its model and says that it is well.
func (c *Client) Healthy(ctx context.Context, address string) error {
	return c.get(ctx, address, "/health", func(io.Reader) error { return nil })
}

// ErrWrongModel is wrapped when an engine does not serve the model that its pool names.
var ErrWrongModel = errors.New("set engine.servedModelName to a name that it serves")

type servedModel struct {
	ID          string `json:"id"`
	MaxModelLen int64  `json:"max_model_len"`
	Meta        struct {
		Context int64 `json:"n_ctx"`
	} `json:"meta"`
}

func (c *Client) models(ctx context.Context, address string) ([]servedModel, error) {
	if isSidecar(address) {
		return c.modelsBySidecar(ctx, address)
	}
	var list struct {
		Data []servedModel `json:"data"`
	}
	err := c.get(ctx, address, "/v1/models", func(body io.Reader) error { return json.UnmarshalRead(body, &list, lenient) })
	return list.Data, err
}

// ContextLength returns the context that the engine gives one request, or 0 if it doesn't say.
func (c *Client) ContextLength(ctx context.Context, address string, spec v1alpha1.Engine) (int64, error) {
	models, err := c.models(ctx, address)
	if err != nil {
		return 0, err
	}
	var served []string
	for _, model := range models {
		// llama.cpp answers to any name.
		if model.ID == spec.ServedModelName || spec.Kind == v1alpha1.EngineLlamaCpp {
			return max(0, model.MaxModelLen, model.Meta.Context), nil
		}
		served = append(served, model.ID)
	}
	return 0, fmt.Errorf("the engine serves %.200q and not %q; %w", strings.Join(served, ", "), spec.ServedModelName, ErrWrongModel)
}

// oldestSafeMinor is that of vLLM 0.31. Earlier releases have published security flaws.
const oldestSafeMinor = 31

// Outdated returns a warning if the engine says that it is a vLLM with known flaws, and otherwise "".
func (c *Client) Outdated(ctx context.Context, address string) string {
	if v, err := c.version(ctx, address); err == nil {
		return v.flaws()
	}
	return ""
}

// Version returns the release of a vLLM as MAJOR.MINOR, or "of an unknown version".
func (c *Client) Version(ctx context.Context, address string) string {
	if v, err := c.version(ctx, address); err == nil {
		return fmt.Sprintf("%d.%d", v.major, v.minor)
	}
	return "of an unknown version"
}

type version struct{ major, minor int }

func (c *Client) version(ctx context.Context, address string) (v version, err error) {
	if isSidecar(address) {
		return c.versionBySidecar(ctx, address)
	}
	err = c.get(ctx, address, "/version", func(body io.Reader) error {
		var reply struct {
			Version string `json:"version"`
		}
		err := json.UnmarshalRead(body, &reply, lenient)
		if err == nil {
			_, err = fmt.Sscanf(reply.Version, "%d.%d", &v.major, &v.minor)
		}
		return err
	})
	return v, err
}

func (v version) flaws() string {
	if v.major > 0 || v.minor >= oldestSafeMinor {
		return ""
	}
	return fmt.Sprintf("vLLM 0.%d has published security flaws; upgrade to 0.%d or later", v.minor, oldestSafeMinor)
}

// samples calls visit for each line of the engine's metrics.
func (c *Client) samples(ctx context.Context, address string, visit func(name, labels string, value float64)) error {
	return c.get(ctx, address, "/metrics", func(body io.Reader) error {
		lines := bufio.NewScanner(body)
		for lines.Scan() {
			line := lines.Text()
			split := strings.LastIndexByte(line, ' ')
			if value, err := strconv.ParseFloat(line[split+1:], 64); err == nil && split > 0 && line[0] != '#' {
				name, labels, _ := strings.Cut(line[:split], "{")
				visit(name, labels, value)
			}
		}
		return lines.Err()
	})
}

func (c *Client) get(ctx context.Context, address, path string, read func(io.Reader) error) error {
	request, err := newHTTPRequest(ctx, http.MethodGet, address, path, nil)
	if err != nil {
		return err
	}
	response, err := c.pooled.RoundTrip(request)
	if err != nil {
		return fmt.Errorf("GET %s: %w", path, connectionFault(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("GET %s: status %d", path, response.StatusCode)
	}
	body := io.LimitReader(response.Body, maxStatusBytes)
	if read(body) != nil {
		return fmt.Errorf("GET %s: the reply is not an engine's", path)
	}
	_, _ = io.Copy(io.Discard, body) // lets the connection be reused
	return nil
}
