package child

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func socketDir(t *testing.T, dataDir, name string) string {
	t.Helper()
	dir, err := SocketDir(dataDir, name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.Remove(dir) })
	if info, err := os.Lstat(dir); err != nil || info.Mode() != os.ModeDir|0o700 || !ownedByCaller(info) {
		t.Fatalf("%s is not a private folder: %v", dir, err)
	}
	return dir
}

func TestSocketDirFitsASocketWhateverTheDataFolder(t *testing.T) {
	base, err := os.MkdirTemp("/tmp", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(base) })
	for length := 1; length < 120; length++ {
		dataDir := filepath.Join(base, strings.Repeat("d", length))
		dir := socketDir(t, dataDir, "a")
		if dir != socketDir(t, dataDir, "a") || dir == socketDir(t, dataDir, "b") {
			t.Fatalf("%s does not follow from its name", dir)
		}
		listener, err := net.Listen("unix", filepath.Join(dir, strings.Repeat("s", 32)))
		if err != nil {
			t.Fatal(err)
		}
		listener.Close()
	}
}

func TestSocketDirComesBackAfterTmpIsEmptied(t *testing.T) {
	dataDir := filepath.Join(t.TempDir(), strings.Repeat("d", 120))
	dir := socketDir(t, dataDir, "a")
	os.Remove(dir)
	if again := socketDir(t, dataDir, "a"); again != dir {
		t.Errorf("moved from %s to %s", dir, again)
	}
}

func TestSocketDirAvoidsWhatWasPutInItsPlace(t *testing.T) {
	substitutes := map[string]func(dir string) error{
		"link": func(dir string) error { return os.Symlink(t.TempDir(), dir) },
		"file": func(dir string) error { return os.WriteFile(dir, nil, 0o700) },
		"open folder": func(dir string) error {
			_ = os.Mkdir(dir, 0o700)
			return os.Chmod(dir, 0o777)
		},
	}
	if os.Geteuid() == 0 {
		substitutes["another user's folder"] = func(dir string) error {
			_ = os.Mkdir(dir, 0o700)
			return os.Chown(dir, 1, 1)
		}
	}
	for name, substitute := range substitutes {
		dataDir := filepath.Join(t.TempDir(), strings.Repeat("d", 120))
		dir := socketDir(t, dataDir, "a")
		os.Remove(dir)
		if err := substitute(dir); err != nil {
			t.Fatal(err)
		}
		if socketDir(t, dataDir, "a") == dir {
			t.Errorf("accepted: %s", name)
		}
	}
}
