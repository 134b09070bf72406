package httpd

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"
)

const rereadEvery = time.Second

// certificate follows a pair of files. A pair that can't be read, as in the middle of a renewal, leaves the last one in use.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	readAt  time.Time
	failing bool
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.readAt) < rereadEvery {
		return c.current, nil
	}
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	switch {
	case err == nil:
		c.current = &pair
	case c.current == nil:
		return nil, fmt.Errorf("read the TLS certificate: %w; give a PEM chain as --tls-cert-file, and its key as --tls-key-file", err)
	case !c.failing:
		c.log.Warn("serving the last certificate that could be read", "error", err)
	}
	c.readAt, c.failing = time.Now(), err != nil
	return c.current, nil
}

// Secure makes the listener speak TLS. Call it before Serve.
func (s *Server) Secure(certFile, keyFile string, log *slog.Logger) error {
	source := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	_, err := source.get(nil)
	s.server.TLSConfig = &tls.Config{GetCertificate: source.get, NextProtos: []string{"h2", "http/1.1"}}
	s.listener, s.secure = tls.NewListener(s.listener, s.server.TLSConfig.Clone()), true
	return err
}

// LocalURL is URL for a client in this process, for whose address no certificate is made out. Beside
// TLS, it opens a plain port on loopback. Call it once, before Serve.
func (s *Server) LocalURL() (url string, err error) {
	if !s.secure {
		return s.URL(), nil
	}
	if s.loopback, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return "", err
	}
	return "http://" + s.loopback.Addr().String(), nil
}
