package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"saltgate/internal/progress"
	"saltgate/internal/weights"
)

type weightsOptions struct {
	hub string
}

func weightsFlags(cmd *cobra.Command, o *weightsOptions) {
	cmd.Flags().StringVar(&o.hub, "hub-url", os.Getenv("HF_ENDPOINT"), "the model hub (default: HF_ENDPOINT, or https://huggingface.co)")
}

func (o weightsOptions) open(cmd *cobra.Command, dataDir string) (*weights.Cache, error) { //nolint:unparam // a mirror can fail to open
	return &weights.Cache{
		Dir: filepath.Join(dataDir, "weights"), Hub: o.hub, Token: os.Getenv("HF_TOKEN"),
		Progress: func(label string, total int64) weights.Meter { return progress.New(cmd.ErrOrStderr(), label, total) },
	}, nil
}
