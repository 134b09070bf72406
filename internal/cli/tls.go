package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"saltgate/internal/protocol/httpd"
)

type tlsOptions struct{ certFile, keyFile string }

func tlsFlags(cmd *cobra.Command, o *tlsOptions) {
	cmd.Flags().StringVar(&o.certFile, "tls-cert-file", "", "serve --listen over TLS with this PEM chain, which is read again when it changes")
	cmd.Flags().StringVar(&o.keyFile, "tls-key-file", "", "the key of that certificate")
}

// listenSecurely binds the address of --listen, with TLS if it has a certificate.
func (p *process) listenSecurely(address string, o tlsOptions) (*httpd.Server, error) {
	if (o.certFile == "") != (o.keyFile == "") {
		return nil, wrongCall{errors.New("TLS needs both --tls-cert-file and --tls-key-file")}
	}
	listener, err := p.listen(address, "listen")
	if err == nil && o.certFile != "" {
		err = listener.Secure(o.certFile, o.keyFile, p.log)
	}
	return listener, err
}
