//go:build abuse && linux

package abuse_test

import (
	"context"
	"io"
	"net/http"
	"sync"
	"testing"

	"saltgate/test/harness"
)

// tally counts an abuser's replies by status. 0 stands for none.
type tally struct {
	mu       sync.Mutex
	statuses map[int]int
}

var abuserClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}

// send makes a request and reads its reply to the end.
func (c *tally) send(request *http.Request) {
	status := 0
	if response, err := abuserClient.Do(request); err == nil {
		_, _ = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		status = response.StatusCode
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.statuses == nil {
		c.statuses = map[int]int{}
	}
	c.statuses[status]++
}

func (c *tally) count(status int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.statuses[status]
}

// await returns once so many replies have had a status.
func (c *tally) await(t *testing.T, status, count int) {
	t.Helper()
	defer func() {
		if t.Failed() {
			c.mu.Lock()
			defer c.mu.Unlock()
			t.Logf("the abuser's replies, by status: %v", c.statuses)
		}
	}()
	harness.Eventually(t, "the abuse is in force", func() bool { return c.count(status) >= count })
}

func TestFloodOverACap(t *testing.T) {
	w := newWorld(t, setup{})
	abuser, replies := w.NewTenant(harness.Units(1), "--rpm", "1", "--max-streams", "1"), new(tally)
	w.withstands(func() {
		w.flood(16, func(ctx context.Context) { replies.send(w.Gateway.NewRequest(ctx, abuser.Key, harness.Chat, harness.Hi())) })
		replies.await(t, 429, 32)
	})
}
