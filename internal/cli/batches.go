package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"saltgate/internal/gateway/vault"
	"saltgate/internal/model/weights/mirror"
)

// batchBufferMiB bounds what batches hold, apart from --buffer-mib, so that they can't crowd other requests out.
const batchBufferMiB = 512

type batchOptions struct {
	on                           bool
	bucket, s3Endpoint, s3Region string
}

func batchFlags(cmd *cobra.Command, o *batchOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&o.on, "batch", false, "serve /v1/files and /v1/batches to tenants that have --batch; this stores their text, encrypted")
	flags.StringVar(&o.bucket, "batch-bucket", "", "s3://bucket/prefix for batch files (default: they are kept in Postgres)")
	flags.StringVar(&o.s3Endpoint, "batch-s3-endpoint", "", "the URL of that bucket's S3 server (default: AWS_ENDPOINT_URL, or AWS)")
	flags.StringVar(&o.s3Region, "batch-s3-region", "", "its region (default: AWS_REGION, or us-east-1)")
}

func (o batchOptions) openBucket() (vault.Bucket, error) {
	if o.bucket == "" {
		return nil, nil
	}
	if !strings.HasPrefix(o.bucket, "s3://") {
		return nil, wrongCall{errors.New("write --batch-bucket as s3://bucket/prefix")}
	}
	options := s3Options(o.s3Endpoint, o.s3Region)
	options.BucketFlag, options.FlagPrefix = "--batch-bucket", "--batch-s3-"
	bucket, err := mirror.NewS3(o.bucket, options)
	if err != nil {
		return nil, fmt.Errorf("--batch-bucket: %w", err)
	}
	return bucket, nil
}
