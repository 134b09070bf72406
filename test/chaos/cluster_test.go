//go:build chaos

package chaos_test

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"saltgate/test/fakeengine"
	"saltgate/test/harness"
	"saltgate/test/pgproxy"
	"saltgate/test/pgtest"
)

// cluster is three gateways, control, Postgres with fsync on, and two fake engines.
type cluster struct {
	t        *testing.T
	durable  bool
	postgres *pgtest.Server
	system   *harness.System
	engines  []*fakeengine.Engine
	nodes    []*node
	payers   []*payer
	batches  batches

	seen        sync.Map     // the ids of the requests that an engine has seen
	reached     atomic.Int64 // their number
	engineFault atomic.Pointer[[]fakeengine.Step]
	crashes     []time.Time // of Postgres
	replays     int         // starts that found records in their spool
}

// node is a gateway's place: its link to Postgres and its spool outlive each of its processes.
type node struct {
	link    *pgproxy.Proxy
	spool   string
	current atomic.Pointer[life]
}

// life is one gateway process.
type life struct {
	*harness.Process
	killed time.Time
}

type payer struct {
	*harness.Tenant
	postpaid bool
	credited harness.Money
}

// Topped up by this little, the first tenant keeps running into its balance, and into arrears.
var trickle = harness.Micros(2000)

func startCluster(t *testing.T, durable bool) *cluster {
	c := &cluster{t: t, durable: durable, postgres: pgtest.StartServer(t)}
	c.system = harness.Start(t, harness.Options{DatabaseURL: c.postgres.URL(), GatewayFlags: []string{
		"--lease", lease.String(), "--checkpoint-every", checkpointEvery.String(), fmt.Sprint("--durable-holds=", durable), "--grace-budget", "1000", "--batch",
	}})
	// The engines count a prompt higher than the gateway does, so that a charge can exceed its hold.
	c.engines = c.system.Serve(harness.Model{Replicas: 2, Engine: fakeengine.Options{Count: func(prompt string) int { return 2 * len(prompt) }}})
	for _, engine := range c.engines {
		engine.ScriptEach(c.script)
	}
	add := func(credit harness.Money, flags ...string) {
		c.payers = append(c.payers, &payer{c.system.NewTenant(credit, flags...), credit == 0, credit})
	}
	add(trickle)
	add(0, "--postpaid", "--monthly-budget", "1000")
	add(harness.Units(1000), "--max-streams", "12", "--tpm", "100000000")
	for range 3 {
		add(harness.Units(1000))
	}
	c.batches.Tenant = c.system.NewTenant(harness.Units(1000), "--batch")

	c.system.Gateway.Signal(syscall.SIGTERM) // it has no link that can be broken
	for range 3 {
		n := &node{link: pgproxy.Start(t, c.postgres.URL()), spool: t.TempDir()}
		c.start(n)
		c.nodes = append(c.nodes, n)
	}
	return c
}

func (c *cluster) start(n *node) {
	process := c.system.StartGateway("--database-url", n.link.URL, "--spool-dir", n.spool)
	if strings.Contains(process.Output(), "replaying the spool") {
		c.replays++
	}
	n.current.Store(&life{Process: process})
}

func (n *node) kill() {
	dying := n.current.Load()
	dying.killed = time.Now()
	dying.Kill()
}

func (c *cluster) crashPostgres() {
	c.crashes = append(c.crashes, time.Now())
	c.postgres.Crash()
}

// topUp repeats one credit until control confirms it, as a payment system would.
func (c *cluster) topUp() {
	p := c.payers[0]
	key := p.credited.String()
	harness.Eventually(c.t, "the top-up is confirmed", func() bool {
		return c.system.CLI("", "credit", "add", p.ID, trickle.String(), "--idempotency-key", key).Exit == 0
	})
	p.credited += trickle
}

// settle waits for the last sweep, and stops the gateways so that the ledger stands still.
func (c *cluster) settle() {
	for _, p := range c.payers {
		harness.Eventually(c.t, "no hold of "+p.ID+" is left", func() bool { return p.Account().Streams == 0 })
	}
	for _, n := range c.nodes {
		n.current.Load().Stop()
	}
}
