//go:build chaos

package chaos_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"saltgate/test/fakeengine"
	"saltgate/test/harness"
)

const (
	// Each gateway has its own clients, so that a paused one doesn't stop the others' traffic.
	quickClients, slowClients = 4, 8
	slowToken                 = 50 * time.Millisecond
)

// observation is what a client saw of one request.
type observation struct {
	serial         int
	gateway        *life
	started, ended time.Time
	status         int
	tokens         []time.Time    // when each streamed token came
	cost           *harness.Money // as stated at the end of a whole reply
	toldOfFailure  bool
}

// A prompt tells the engine which request it is, and whether to answer slowly.
var order = regexp.MustCompile(`request (\d+) (quick|slow)`)

func (c *cluster) script(request *fakeengine.Request) []fakeengine.Step {
	asked := order.FindSubmatch(request.Body)
	if asked != nil { // otherwise it is a line of a batch
		if _, retried := c.seen.LoadOrStore(request.ID, true); !retried {
			c.reached.Add(1)
		}
	}
	if fault := c.engineFault.Load(); fault != nil {
		return *fault
	}
	var body struct {
		MaxTokens int `json:"max_tokens"`
	}
	_ = json.Unmarshal(request.Body, &body) // the engine has read it already
	steps := []fakeengine.Step{fakeengine.Role()}
	for range body.MaxTokens {
		if steps = append(steps, fakeengine.Tokens(1)); asked == nil || string(asked[2]) == "slow" {
			steps = append(steps, fakeengine.Pause(slowToken))
		}
	}
	return append(steps, fakeengine.Finish("length"), fakeengine.FinalUsage(), fakeengine.Done())
}

func serialOf(request *fakeengine.Request) (serial int, ours bool) {
	asked := order.FindSubmatch(request.Body)
	if asked == nil {
		return 0, false
	}
	serial, _ = strconv.Atoi(string(asked[1]))
	return serial, true
}

// startTraffic runs clients until stop, which lets their last requests end and returns all that they saw.
func (c *cluster) startTraffic(seed uint64) (stop func() map[int]*observation) {
	var (
		stopping atomic.Bool
		serials  atomic.Int64
		clients  sync.WaitGroup
		mu       sync.Mutex
	)
	seen := map[int]*observation{}
	client := &http.Client{Timeout: harness.Patience, Transport: &http.Transport{MaxIdleConnsPerHost: quickClients + slowClients}}
	for i := range len(c.nodes) * (quickClients + slowClients) {
		n, slow, random := c.nodes[i%len(c.nodes)], i/len(c.nodes) < slowClients, rand.New(rand.NewPCG(seed, uint64(i+1)))
		clients.Go(func() {
			for !stopping.Load() {
				o := &observation{serial: int(serials.Add(1)), gateway: n.current.Load(), started: time.Now()}
				o.request(client, c.payers[random.IntN(len(c.payers))].Key, slow, random)
				o.ended = time.Now()
				mu.Lock()
				seen[o.serial] = o
				mu.Unlock()
				// Thinking keeps the machine short of saturation, and a dead gateway from being hammered.
				time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
			}
		})
	}
	return func() map[int]*observation {
		stopping.Store(true)
		clients.Wait()
		client.CloseIdleConnections()
		return seen
	}
}

func (o *observation) request(client *http.Client, key harness.Key, slow bool, random *rand.Rand) {
	pace, limit := "quick", 1+random.IntN(8)
	if slow {
		pace, limit = "slow", 20+random.IntN(100)
	}
	streamed, leaveAfter := random.IntN(5) > 0, -1
	ctx, leave := context.WithCancel(context.Background())
	defer leave()
	switch random.IntN(10) {
	case 0:
		leaveAfter = random.IntN(limit)
	case 1:
		defer time.AfterFunc(time.Duration(random.IntN(5000))*time.Microsecond, leave).Stop()
	}
	path, prompt := harness.Completions, fmt.Sprintf(`"prompt":"request %d %s"`, o.serial, pace)
	if random.IntN(4) > 0 {
		path, prompt = harness.Chat, fmt.Sprintf(`"messages":[{"role":"user","content":"request %d %s"}]`, o.serial, pace)
	}
	body := fmt.Sprintf(`{"model":"m",%s,"max_tokens":%d,"stream":%t,"stream_options":{"include_usage":true}}`, prompt, limit, streamed)

	response, err := client.Do(o.gateway.NewRequest(ctx, key, path, body))
	if err != nil {
		return
	}
	defer response.Body.Close()
	o.status = response.StatusCode
	for lines := bufio.NewScanner(response.Body); len(o.tokens) != leaveAfter && lines.Scan(); {
		o.read(strings.TrimPrefix(lines.Text(), "data: "), streamed)
	}
}

func (o *observation) read(data string, streamed bool) {
	var frame struct {
		Choices []struct {
			Text  string
			Delta struct{ Content string }
		}
		Usage *struct{ Cost harness.Money }
		Error json.RawMessage
	}
	switch {
	case json.Unmarshal([]byte(data), &frame) != nil:
	case frame.Error != nil:
		o.toldOfFailure = true
	case frame.Usage != nil:
		o.cost = &frame.Usage.Cost
	case streamed && len(frame.Choices) > 0 && frame.Choices[0].Text+frame.Choices[0].Delta.Content != "":
		o.tokens = append(o.tokens, time.Now())
	}
}
