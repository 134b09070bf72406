package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"saltgate/internal/runtime/local/child"
	"saltgate/internal/runtime/local/postgres"
	"saltgate/internal/runtime/local/programs"
)

// TestMain doubles as a parent that tests can kill.
func TestMain(m *testing.M) {
	dataDir := os.Getenv("POSTGRES_TEST_DATA")
	if dataDir == "" {
		os.Exit(m.Run())
	}
	server, err := postgres.Start(context.Background(), postgres.Config{BinDir: os.Args[1], DataDir: dataDir, NoSync: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL("postgres"))
	<-server.Done()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// config puts the data under a 0700 folder, as a home folder would.
func config(t *testing.T, name string) postgres.Config {
	t.Helper()
	binDir, err := programs.Finder{}.Postgres(t.Context())
	must(t, err)
	home := t.TempDir()
	must(t, os.Chmod(home, 0o700))
	cfg := postgres.Config{BinDir: binDir, DataDir: filepath.Join(home, name), NoSync: true}
	sockets, err := child.SocketDir(cfg.DataDir, "pg")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(sockets) })
	return cfg
}

func start(t *testing.T, cfg postgres.Config) *postgres.Server {
	t.Helper()
	server, err := postgres.Start(t.Context(), cfg)
	must(t, err)
	t.Cleanup(server.Stop)
	return server
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

func ask(t *testing.T, url, query string) (answer string) {
	t.Helper()
	must(t, connect(t, url).QueryRow(t.Context(), query).Scan(&answer))
	return answer
}

func remember(t *testing.T, url string) {
	t.Helper()
	_, err := connect(t, url).Exec(t.Context(), "CREATE TABLE notes AS SELECT 'kept' AS note")
	must(t, err)
}

// restart starts the server again and checks that the old address still has what was remembered.
func restart(t *testing.T, cfg postgres.Config, url string) {
	t.Helper()
	start(t, cfg)
	if got := ask(t, url, "SELECT note FROM notes"); got != "kept" {
		t.Errorf("note = %q", got)
	}
}

func TestDataAndAddressSurviveAStopUnderALongOddPath(t *testing.T) {
	t.Parallel()
	cfg := config(t, "a b,c&é"+strings.Repeat("d", 120))
	server := start(t, cfg)
	remember(t, server.URL("postgres"))
	server.Stop()
	must(t, server.Err())
	restart(t, cfg, server.URL("postgres"))
}

func TestOnlyTheCallerCanReachTheServer(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	url := start(t, cfg).URL("postgres")
	if got := ask(t, url, "SHOW listen_addresses"); got != "" {
		t.Errorf("listens on %q", got)
	}
	sockets := filepath.Dir(ask(t, url, "SHOW unix_socket_directories"))
	for _, dir := range []string{sockets, cfg.DataDir, filepath.Dir(cfg.DataDir)} {
		info, err := os.Stat(dir)
		must(t, err)
		if owner := info.Sys().(*syscall.Stat_t).Uid; info.Mode().Perm() != 0o700 || int(owner) != os.Geteuid() {
			t.Errorf("%s has mode %v and owner %d", dir, info.Mode(), owner)
		}
	}
}

func TestSecondServerOnOneFolderIsRefusedAndHarmless(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	server := start(t, cfg)
	if _, err := postgres.Start(t.Context(), cfg); !errors.Is(err, child.ErrInUse) {
		t.Errorf("second Start() = %v", err)
	}
	remember(t, server.URL("postgres"))
}

func TestStartRecoversAfterTheServerIsKilled(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	server := start(t, cfg)
	remember(t, server.URL("postgres"))
	must(t, syscall.Kill(server.PID(), syscall.SIGKILL))
	if <-server.Done(); server.Err() == nil {
		t.Error("a crash passed for a clean shutdown")
	}
	restart(t, cfg, server.URL("postgres"))
}

func TestStartRecoversAfterTheParentIsKilled(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	parent := exec.Command(os.Args[0], cfg.BinDir)
	parent.Env = append(os.Environ(), "POSTGRES_TEST_DATA="+cfg.DataDir)
	parent.Stderr = os.Stderr
	out, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	var url string
	_, err = fmt.Fscan(out, &url)
	must(t, err)
	remember(t, url)
	must(t, parent.Process.Kill())
	_ = parent.Wait()
	restart(t, cfg, url)
}

func TestInterruptedFirstStartIsRedone(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := postgres.Start(cancelled, cfg); !errors.Is(err, context.Canceled) {
		t.Fatalf("Start() = %v", err)
	}
	must(t, os.MkdirAll(filepath.Join(cfg.DataDir, "cluster.new", "half-made"), 0o700))
	remember(t, start(t, cfg).URL("postgres"))
}

func TestUnusableDataIsExplained(t *testing.T) {
	t.Parallel()
	cfg := config(t, "data")
	start(t, cfg).Stop()
	for _, damage := range []struct{ file, content, want string }{
		{"postgresql.conf", "nonsense = 1\n", "FATAL: configuration file"},
		{"PG_VERSION", "12\n", "put Postgres 12 first on PATH"},
	} {
		must(t, os.WriteFile(filepath.Join(cfg.DataDir, "cluster", damage.file), []byte(damage.content), 0o600))
		if _, err := postgres.Start(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), damage.want) {
			t.Errorf("with a bad %s: %v", damage.file, err)
		}
	}
}
