package httpd

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"

	"saltgate/internal/domain/fair"
)

// maxUnowned bounds the connections that belong to no tenant and have no request in hand: those that are new,
// silent or slow with their headers. An honest client's is one of them only for a moment.
const maxUnowned = 8192

// connections tracks a server's connections, to close the oldest of the unowned ones when there are too many.
type connections struct {
	mu      sync.Mutex
	open    map[net.Conn]*connection
	unowned list.List // of *connection, oldest first
	most    int
}

// connection is guarded by the lock of its connections.
type connection struct {
	net.Conn
	all      *connections
	requests int           // HTTP/2 runs several at once
	waiting  *list.Element // its place among the unowned, if it is one
	closed   bool

	quota    *Quota // nil unless it counts against a tenant's share
	tenantID string
}

type connectionKey struct{}

// add is the server's ConnContext.
func (cs *connections) add(ctx context.Context, conn net.Conn) context.Context {
	c := &connection{Conn: conn, all: cs}
	c.change(func() { cs.open[conn] = c })
	return context.WithValue(ctx, connectionKey{}, c)
}

// noteState is the server's ConnState.
func (cs *connections) noteState(conn net.Conn, state http.ConnState) {
	if state != http.StateClosed && state != http.StateHijacked {
		return
	}
	cs.mu.Lock()
	c := cs.open[conn]
	cs.mu.Unlock()
	c.change(func() {
		delete(cs.open, conn)
		c.closed = true
		c.disown()
	})
}

// change applies an edit under the lock, and then keeps the list of unowned connections true and within its bound.
func (c *connection) change(edit func()) {
	cs := c.all
	cs.mu.Lock()
	defer cs.mu.Unlock()
	edit()

	unowned := !c.closed && c.requests == 0 && c.quota == nil
	if unowned && c.waiting == nil {
		c.waiting = cs.unowned.PushBack(c)
	} else if !unowned && c.waiting != nil {
		cs.unowned.Remove(c.waiting)
		c.waiting = nil
	}
	if cs.unowned.Len() > cs.most {
		oldest := cs.unowned.Remove(cs.unowned.Front()).(*connection)
		oldest.waiting, oldest.closed = nil, true
		go oldest.Close() // with TLS it writes, and so can block
	}
}

func (c *connection) disown() {
	if c.quota != nil {
		c.quota.budget.Give(c.tenantID, 1)
		c.quota = nil
	}
}

// Quota shares out the connections that stay open between requests. Each counts for the tenant of its last request.
type Quota struct {
	budget *fair.Budget
}

// NewQuota allows so many connections.
func NewQuota(connections int64) *Quota { return &Quota{fair.NewBudget(connections)} }

// Keep counts a request's connection for a tenant. If that has its share, the reply closes the connection.
func (q *Quota) Keep(w http.ResponseWriter, r *http.Request, tenantID string) {
	c, tracked := r.Context().Value(connectionKey{}).(*connection)
	if !tracked {
		return
	}
	c.change(func() {
		if c.closed || c.quota == q && c.tenantID == tenantID {
			return
		}
		c.disown()
		if q.budget.Take(tenantID, 1) {
			c.quota, c.tenantID = q, tenantID
		} else {
			w.Header().Set("Connection", "close")
		}
	})
}
