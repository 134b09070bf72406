package console

import (
	"net/http"
	"time"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/fair"
)

// A page stays in memory until its visitor has read it, and an export for as long as it is being sent.
const (
	maxPages, maxTenantPages     = 256, 8
	maxExports, maxTenantExports = 32, 2
	maxWaiting                   = 64 // of each kind, for each tenant
)

var errTooMuch = api.Problem{Status: http.StatusTooManyRequests, Message: "this tenant is loading too much at once"}

// serve finds who is visiting, and has a tenant's visitor wait for one of slots.
func (c *console) serve(slots *fair.Slots, handle func(http.ResponseWriter, *http.Request, *view)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w = deadlineWriter{w}
		v := c.visit(w, r)
		if v == nil {
			return
		}
		if v.err == nil && !v.Who.RunsFleet() {
			release, err := slots.Acquire(r.Context(), v.Who.Tenant)
			if err == nil {
				defer release()
			} else {
				w.Header().Set("Retry-After", "1")
				v.err = errTooMuch
			}
		}
		if v.err != nil {
			c.fail(w, v)
			return
		}
		handle(w, r, v)
	}
}

// deadlineWriter gives up on a visitor who has stopped reading, and who would otherwise keep a slot for ever.
type deadlineWriter struct{ http.ResponseWriter }

func (w deadlineWriter) Write(data []byte) (int, error) {
	reply := http.NewResponseController(w.ResponseWriter)
	_ = reply.SetWriteDeadline(time.Now().Add(api.WriteTimeout)) // a broken connection fails below
	return w.ResponseWriter.Write(data)
}
