package child

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestMain doubles as a parent that tests can kill.
func TestMain(m *testing.M) {
	script := os.Getenv("CHILD_TEST_SCRIPT")
	if script == "" {
		os.Exit(m.Run())
	}
	p, err := Start(shell(".", script))
	if err != nil {
		panic(err)
	}
	fmt.Println(p.PID())
	<-p.Done()
}

// orphan runs script under a parent of its own, and kills that parent once the script is ready.
func orphan(t *testing.T, script string) (line *lifeline, pid int) {
	t.Helper()
	line = newLifeline(t)
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	parent := exec.Command(self)
	parent.Dir = line.dir
	parent.Env = append(os.Environ(), "CHILD_TEST_SCRIPT=exec 3>line; "+script)
	out, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	if err == nil {
		_, err = fmt.Fscan(out, &pid)
	}
	if err != nil {
		t.Fatal(err)
	}
	line.await(t)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	return line, pid
}

func TestStartEndsTheGroupOfAKilledParent(t *testing.T) {
	line, pid := orphan(t, `trap '' TERM; sleep 1000 >/dev/null 2>&1 & echo ready >&3; wait`)
	if !groupIsAlive(t, pid) {
		t.Fatal("no orphan to end")
	}
	start(t, shell(line.dir, "true"))
	if groupIsAlive(t, pid) {
		t.Error("the orphan survived")
	}
}

func TestReapSparesAProcessThatReusesThePID(t *testing.T) {
	bystander := start(t, shell(t.TempDir(), "exec sleep 1000")).PID()
	const format = `{"pid":%d,"boot":%q,"started":%d,"output":"pipe:[0]"}`
	for name, record := range map[string]string{
		"earlier start": fmt.Sprintf(format, bystander, bootID(), startTime(bystander)-1),
		"earlier boot":  fmt.Sprintf(format, bystander, "another", startTime(bystander)),
		"torn record":   fmt.Sprintf(`{"pid":%d,"bo`, bystander),
		"empty record":  "",
	} {
		path := filepath.Join(t.TempDir(), "pid")
		if err := os.WriteFile(path, []byte(record), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := ReapOrphan(path); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if !groupIsAlive(t, bystander) {
			t.Fatalf("%s: the bystander was killed", name)
		}
	}
}
