// Package harness runs the built saltgate binary as its users do: real processes, real Postgres and
// real sockets. Of Saltgate it imports only other test packages.
package harness

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"saltgate/test/pgtest"
)

var binDir string

// Main builds saltgate and the fake vllm, with the race detector if the tests have it, and runs the tests.
func Main(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "saltgate-bin"); err == nil {
		defer os.RemoveAll(binDir)
		err = errors.Join(os.Chmod(binDir, 0o755), build("saltgate/cmd/saltgate", Binary()), build("saltgate/test/fakeengine/cmd/vllm", FakeVLLMDir()+"/vllm"))
	}
	if err != nil {
		panic(err)
	}
	pgtest.Main(m)
}

func build(pkg, to string) error {
	args := []string{"build", "-buildvcs=false", "-o", to}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	if output, err := exec.Command("go", append(args, pkg)...).CombinedOutput(); err != nil {
		return fmt.Errorf("build %s: %w\n%s", pkg, err, output)
	}
	return nil
}

// Binary is the path of saltgate.
func Binary() string { return filepath.Join(binDir, "saltgate") }

// FakeVLLMDir holds a fake engine under the name vllm. Put it first on a process's PATH.
func FakeVLLMDir() string { return filepath.Join(binDir, "fake") }

// Command prepares a run of saltgate that sees none of this process's SALTGATE_ variables.
func Command(env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(Binary(), args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SALTGATE_") })
	cmd.Env = slices.Concat(cmd.Env, []string{"GORACE=atexit_sleep_ms=0"}, env)
	return cmd
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Exit           int
}

// Run runs a command to its end.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatalf("run %v: %v", cmd.Args, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
