package httpd

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"time"
)

// serve starts a server on which a request's path names its tenant.
func serve(t *testing.T, kept int64, unowned int) (dial func() net.Conn) {
	s, err := Listen("127.0.0.1:0", "listen")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	s.connections.most = unowned
	quota := NewQuota(kept)
	s.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		quota.Keep(w, r, r.URL.Path)
	}), nil, slog.New(slog.DiscardHandler))

	return func() net.Conn {
		conn, err := net.Dial("tcp", s.listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(headerTimeout / 2))
		return conn
	}
}

func staysOpen(t *testing.T, conn net.Conn, tenantID string) bool {
	t.Helper()
	fmt.Fprintf(conn, "GET /%s HTTP/1.1\r\nHost: test\r\n\r\n", tenantID)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return !response.Close
}

func TestTenantKeepsOnlyItsShareOfConnections(t *testing.T) {
	dial := serve(t, 16, maxUnowned)
	var kept []net.Conn
	for range 20 {
		if conn := dial(); staysOpen(t, conn, "greedy") {
			kept = append(kept, conn)
		}
	}
	if len(kept) != 14 || !staysOpen(t, kept[0], "greedy") {
		t.Fatalf("it has kept %d connections, or can't use one again", len(kept))
	}
	if !staysOpen(t, dial(), "quiet") {
		t.Error("another tenant can't keep one")
	}
}

func TestOldestSilentConnectionMakesRoomAndNoTenantsDoes(t *testing.T) {
	dial := serve(t, 16, 2)
	owned := dial()
	staysOpen(t, owned, "quiet")
	oldest, _, newest := dial(), dial(), dial()
	if _, err := io.ReadAll(oldest); err != nil {
		t.Errorf("the oldest silent connection was not closed: %v", err)
	}
	if !staysOpen(t, owned, "quiet") || !staysOpen(t, newest, "quiet") {
		t.Error("another connection was closed")
	}
}
