package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"saltgate/internal/domain/progress"
	"saltgate/internal/model/weights"
	"saltgate/internal/model/weights/mirror"
)

type weightsOptions struct {
	hub, mirror          string
	s3Endpoint, s3Region string
	cacheGiB             float64
}

func weightsFlags(cmd *cobra.Command, o *weightsOptions) {
	flags := cmd.Flags()
	flags.StringVar(&o.hub, "hub-url", os.Getenv("HF_ENDPOINT"), "the model hub (default: HF_ENDPOINT, or https://huggingface.co)")
	flags.StringVar(&o.mirror, "weights-mirror", "", "a folder or s3://bucket/prefix that keeps a copy of all weights, so that serving never needs the hub")
	flags.StringVar(&o.s3Endpoint, "weights-s3-endpoint", "", "the URL of the mirror's S3 server (default: AWS_ENDPOINT_URL, or AWS)")
	flags.StringVar(&o.s3Region, "weights-s3-region", "", "the region of the mirror's bucket (default: AWS_REGION, or us-east-1)")
	flags.Float64Var(&o.cacheGiB, "weights-cache-gib", 0, "the most that cached weights may take (default: four fifths of their disk)")
}

func (o weightsOptions) open(cmd *cobra.Command, dataDir string) (*weights.Cache, error) {
	const maxGiB = 1 << 30
	if inRange := o.cacheGiB >= 0 && o.cacheGiB <= maxGiB; !inRange { // NaN is not
		return nil, fmt.Errorf("--weights-cache-gib: %v is not a size; give a number of GiB, such as 500", o.cacheGiB)
	}
	store, err := o.openMirror()
	if err != nil {
		return nil, fmt.Errorf("--weights-mirror: %w", err)
	}
	var log slog.Handler = slog.NewTextHandler(cmd.ErrOrStderr(), nil)
	if wants(cmd, "json") {
		log = slog.NewJSONHandler(cmd.ErrOrStderr(), nil)
	}
	return &weights.Cache{
		Dir: filepath.Join(dataDir, "weights"), Hub: o.hub, Token: os.Getenv("HF_TOKEN"),
		Mirror: store, LimitBytes: int64(o.cacheGiB * (1 << 30)),
		Progress: func(label string, total int64) weights.Meter { return progress.New(cmd.ErrOrStderr(), label, total) },
		Log:      slog.New(log),
	}, nil
}

func (o weightsOptions) openMirror() (weights.Mirror, error) {
	switch {
	case o.mirror == "":
		return nil, nil
	case strings.HasPrefix(o.mirror, "s3://"):
		return mirror.NewS3(o.mirror, s3Options(o.s3Endpoint, o.s3Region))
	case strings.Contains(o.mirror, ":/"):
		return nil, errors.New("give a folder or s3://bucket/prefix; an S3 server's URL goes in --weights-s3-endpoint")
	}
	return mirror.NewFolder(o.mirror)
}

// s3Options fills in from AWS's own variables what the flags leave open.
func s3Options(endpoint, region string) mirror.S3Options {
	return mirror.S3Options{
		Endpoint:  cmp.Or(endpoint, os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")),
		Region:    cmp.Or(region, os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
		AccessKey: os.Getenv("AWS_ACCESS_KEY_ID"), SecretKey: os.Getenv("AWS_SECRET_ACCESS_KEY"), SessionToken: os.Getenv("AWS_SESSION_TOKEN"),
	}
}
