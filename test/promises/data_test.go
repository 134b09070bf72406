package promises_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"saltgate/test/fakeengine"
	"saltgate/test/harness"
	"saltgate/test/pgtest"
)

var release = flag.String("release", "", "first record the data of this tree, under this version's name")

const (
	dumpFile  = "database.sql"
	spoolFile = "usage-v1.spool"
	factsFile = "facts.json"
)

// facts is what a release's data must show. Its secrets open nothing but that data.
type facts struct {
	MasterSecret, AdminToken string
	Tenant                   string
	Key, RevokedKey          harness.Key
	Salt                     string   // that the key's requests carry
	Requests                 []string // the last of which is only in the spool
	Balance                  string   // once the spool is settled
	Month                    string
	Batch                    string
}

// record makes a small system's history, and ends it with a crash of Postgres and then of the gateway.
func record(t *testing.T, folder string) {
	postgres, spool := pgtest.StartServer(t), t.TempDir()
	s := harness.Start(t, harness.Options{DatabaseURL: postgres.URL(), GatewayFlags: []string{"--batch", "--durable-holds", "--spool-dir", spool}})
	engine, tenant := s.Serve(harness.Model{})[0], s.NewTenant(harness.Units(5), "--batch", "--rpm", "600")
	known := facts{AdminToken: s.Token, Tenant: tenant.ID, Key: tenant.Key, RevokedKey: tenant.NewKey()}
	s.Must("key", "revoke", known.RevokedKey.ID)
	known.Batch = s.Gateway.Submit(t, tenant.Key, harness.Chat, harness.Line("kept", harness.Chat, harness.Hi())).ID
	s.Gateway.AwaitBatch(t, tenant.Key, known.Batch)
	ask := func() harness.Money {
		reply := s.Gateway.Post(t, tenant.Key, harness.Chat, harness.Hi())
		known.Requests = append(known.Requests, reply.ID())
		return harness.Decode[struct{ Usage struct{ Cost harness.Money } }](t, reply).Usage.Cost
	}
	ask()
	ask()
	tenant.Usage(3)
	known.Salt, known.Month = lastSalt(engine), s.SQL(`select to_char(now() at time zone 'UTC', 'YYYY-MM')`)[0]
	balance := tenant.Account().Balance
	s.Must("audit")
	s.Control.Stop()
	s.Control = nil
	// So that the data doesn't depend on the day on which it is read.
	s.SQL(`update files set expires_at = '2999-01-01' returning ''`)
	// Lines that not every version of psql and Postgres knows.
	dump := regexp.MustCompile(`(?m)^(\\(un)?restrict |SET transaction_timeout).*\n`).ReplaceAllString(harness.PostgresTool(t, "pg_dump", "--no-owner", s.DatabaseURL), "")

	postgres.Crash()
	known.Balance = (balance - ask()).String()
	var spooled []byte
	harness.Eventually(t, "the spool has the last request", func() bool {
		spooled, _ = os.ReadFile(filepath.Join(spool, spoolFile))
		return regexp.MustCompile(known.Requests[2] + `.*"completed"`).Match(spooled)
	})
	s.Gateway.Kill()
	spooled = spooled[:len(bytes.TrimSpace(spooled))+8] // of the room that it keeps, a little will do

	secret, err := os.ReadFile(s.SecretFile)
	known.MasterSecret = string(secret)
	text, _ := json.MarshalIndent(known, "", "  ")
	must(t, errors.Join(err, os.Mkdir(folder, 0o755))) // a release's data is never recorded again
	for name, content := range map[string][]byte{dumpFile: []byte(dump), spoolFile: spooled, factsFile: append(text, '\n')} {
		must(t, os.WriteFile(filepath.Join(folder, name), content, 0o644))
	}
}

func lastSalt(engine *fakeengine.Engine) string {
	requests := engine.Requests()
	return requests[len(requests)-1].Salt
}

func TestDataOfEveryReleaseIsMigratedServedFromAndAudited(t *testing.T) {
	t.Parallel()
	if *release != "" {
		t.Run("record", func(t *testing.T) { record(t, filepath.Join("testdata", "releases", *release)) })
	}
	folders, _ := filepath.Glob("testdata/releases/*")
	if len(folders) == 0 {
		t.Fatal("no release has left its data")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { open(t, folder) })
	}
}

func open(t *testing.T, folder string) {
	var known facts
	text, err := os.ReadFile(filepath.Join(folder, factsFile))
	must(t, errors.Join(err, json.Unmarshal(text, &known)))
	database, spool := pgtest.URL(t), t.TempDir()
	harness.PostgresTool(t, "psql", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", "--file", filepath.Join(folder, dumpFile), database)
	must(t, os.CopyFS(spool, os.DirFS(folder)))
	s := harness.Start(t, harness.Options{
		DatabaseURL: database, MasterSecret: known.MasterSecret, AdminToken: known.AdminToken, GatewayFlags: []string{"--batch", "--spool-dir", spool},
	})

	harness.Eventually(t, "the spool is settled", func() bool {
		return harness.Query[harness.Account](s, "tenant", "show", known.Tenant).Balance.String() == known.Balance
	})
	records := harness.Query[[]harness.Record](s, "usage", "list", "--tenant", known.Tenant)
	for _, id := range known.Requests {
		if !slices.ContainsFunc(records, func(r harness.Record) bool { return r.ID == id && r.Outcome == "completed" }) {
			t.Errorf("%s is not among %+v", id, records)
		}
	}
	var balance harness.Money
	must(t, balance.UnmarshalJSON([]byte(known.Balance)))
	if invoice := harness.Query[struct{ Total harness.Money }](s, "invoice", known.Tenant, "--month", known.Month); invoice.Total != harness.Units(5)-balance {
		t.Errorf("the invoice is over %s, and the balance is %s", invoice.Total, balance)
	}
	results := s.Gateway.Results(t, known.Key, s.Gateway.AwaitBatch(t, known.Key, known.Batch).Output)
	if len(results) != 1 || results[0].CustomID != "kept" {
		t.Errorf("the batch's results are %+v", results)
	}

	engine := fakeengine.Start(t, fakeengine.Options{Context: 32768})
	s.Apply(harness.PoolDocument("m", "m", engine.URL))
	harness.Eventually(t, "the old key is served", func() bool { return s.Gateway.Post(t, known.Key, harness.Chat, harness.Hi()).Status == 200 })
	if !slices.ContainsFunc(engine.Requests(), func(r *fakeengine.Request) bool { return r.Salt == known.Salt }) {
		t.Error("the key's salt has changed, so gateways of two releases would not share its cache")
	}
	s.Gateway.Post(t, known.RevokedKey, harness.Chat, harness.Hi()).Want(401, "invalid_api_key")
}

func TestNewerSchemaIsUsedUntilItSaysOtherwise(t *testing.T) {
	t.Parallel()
	s := harness.Start(t, harness.Options{})
	s.SQL(`insert into goose_db_version (version_id, is_applied) values (999, true) returning ''`)
	s.Must("migrate", "--database-url", s.DatabaseURL)
	s.StartGateway()

	s.SQL(`update schema_floor set migrations = 999 returning ''`)
	for _, command := range []string{"migrate", "control --listen 127.0.0.1:0 --data-dir " + t.TempDir(), "gateway --listen 127.0.0.1:0 --master-secret-file " + s.SecretFile} {
		result := s.CLI("", append(strings.Fields(command), "--database-url", s.DatabaseURL, "--database-wait", "1h")...)
		if result.Exit != 1 || strings.Count(result.Stderr, "\n") != 1 || !strings.Contains(result.Stderr, "too new") || !strings.Contains(result.Stderr, "upgrade saltgate") {
			t.Errorf("%s gave %+v", command, result)
		}
	}
}
