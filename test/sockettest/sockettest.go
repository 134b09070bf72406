// Package sockettest makes listeners that are gone as soon as Close returns.
//
// Tests start programs all the time, and each new process holds a copy of every socket from its fork
// until its exec. A socket that is merely closed goes on accepting for that long, keeps its port, and
// sends its peer no end. Shutting it down reaches the copies too.
package sockettest

import (
	"net"
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"
)

// Listen listens on a TCP address.
func Listen(address string) (net.Listener, error) {
	inner, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	return listener{inner.(*net.TCPListener)}, nil
}

// FreeAddresses returns loopback addresses at which nothing listens, all different.
func FreeAddresses(count int) (addresses []string, err error) {
	for range count {
		taken, err := Listen("127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer taken.Close() // only at the end, or its port could be chosen again
		addresses = append(addresses, taken.Addr().String())
	}
	return addresses, nil
}

// Serve serves handler on loopback until the test ends, or the server is closed.
func Serve(t testing.TB, handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Listener = listener{server.Listener.(*net.TCPListener)}
	server.Start()
	t.Cleanup(func() {
		server.Config.Close() // releases handlers that hang, which Close would wait for
		server.Close()
	})
	return server
}

type listener struct{ *net.TCPListener }

func (l listener) Accept() (net.Conn, error) {
	inner, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return conn{inner}, nil
}

func (l listener) Close() error {
	shutDown(l)
	return l.TCPListener.Close()
}

type conn struct{ *net.TCPConn }

func (c conn) Close() error {
	shutDown(c)
	return c.TCPConn.Close()
}

// shutDown may fail: the socket can be closed already, and only Linux shuts a listener down.
func shutDown(socket syscall.Conn) {
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = syscall.Shutdown(int(fd), syscall.SHUT_RDWR) })
	}
}
