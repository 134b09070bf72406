package up_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"saltgate/internal/weights/weightstest"
	"saltgate/test/harness"
)

// wantOneLine runs an up that must fail. The log and the progress of downloads may come before its line.
func (m *machine) wantOneLine(t *testing.T, flags []string, words ...string) {
	t.Helper()
	result := harness.Run(t, m.upCommand(flags...))
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(result.Stderr), "\n"), func(line string) bool {
		return strings.Contains(line, "level=INFO") || strings.Contains(line, "an engine has failed") || strings.HasPrefix(line, "download ")
	})
	if result.Exit != 1 || result.Stdout != "" || len(lines) != 1 || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lines[0], word) }) {
		t.Errorf("up %v gave %+v, and wanted one line with %q", flags, result, words)
	}
}

func TestStartThatCannotWorkEndsWithOneLine(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	hub := httptest.NewServer(http.NotFoundHandler())
	defer hub.Close()
	m.env = append(m.env, "HF_ENDPOINT="+hub.URL)
	mamba := weightstest.Files()
	mamba["config.json"] = strings.NewReplacer(`"llama"`, `"mamba"`, "LlamaFor", "MambaFor").Replace(weightstest.Config)
	taken := listen(t).Addr().String()

	m.wantOneLine(t, []string{"--listen", taken}, taken, "in use", "--listen")
	m.wantOneLine(t, []string{"--control-listen", taken}, taken, "in use", "--control-listen")
	m.wantOneLine(t, []string{"--model", "acme/nothing"}, "acme/nothing", "404", "check the name")
	m.wantOneLine(t, []string{"--model", filepath.Join(m.dataDir, "nothing")}, "no such file", "--model takes")
	m.wantOneLine(t, []string{"--model", writeFolder(t, "snake", mamba)}, "mamba", ".gguf file")
	m.env = append(m.env, "HF_ENDPOINT="+closedPort(t))
	m.wantOneLine(t, nil, "cannot reach", "check the network")

	up := m.up(t, "--no-model")
	m.wantOneLine(t, nil, "another saltgate up", m.dataDir, "--data-dir")
	if models := query[[]struct{ Name string }](t, m, "model", "list"); len(models) > 0 {
		t.Errorf("the failed starts left %v", models)
	}
	m.stop(t, up.Process)
}

const weightsFile = "model.safetensors"

// hub has the tiny model under every name. Under acme/huge it also lists 16 TiB of weights.
type hub struct {
	broken  atomic.Bool // it sends half of the weights, and then nothing more
	resumed atomic.Bool
}

func (m *machine) addHub(t *testing.T) *hub {
	h := &hub{}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	m.env = append(m.env, "HF_ENDPOINT="+server.URL)
	return h
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	files, name := weightstest.Files(), path.Base(r.URL.Path)
	switch {
	case strings.Contains(r.URL.Path, "/revision/"):
		fmt.Fprintf(w, `{"sha": "%040d"}`, 1)
	case strings.Contains(r.URL.Path, "/tree/"):
		var entries []map[string]any
		list := func(name string, size int) {
			digest := fmt.Sprintf("%x", sha256.Sum256([]byte(files[name])))
			entries = append(entries, map[string]any{"type": "file", "path": name, "size": size, "lfs": map[string]string{"oid": digest}})
		}
		if strings.Contains(r.URL.Path, "acme/huge") {
			delete(files, weightsFile)
			list(weightsFile, 1<<44)
			list("model-Q8_0.gguf", 1<<44)
		}
		for name, content := range files {
			list(name, len(content))
		}
		_ = json.NewEncoder(w).Encode(entries) // the caller sees a reply that is cut short
	case name == weightsFile && h.broken.Load():
		w.Header().Set("Content-Length", fmt.Sprint(len(files[name])))
		fmt.Fprint(w, files[name][:len(files[name])/2])
	default:
		if name == weightsFile {
			h.resumed.Store(r.Header.Get("Range") != "")
		}
		http.ServeContent(w, r, name, time.Time{}, strings.NewReader(files[name]))
	}
}

func TestLackOfMemoryOrDiskEndsWithOneLine(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.addHub(t)
	m.wantOneLine(t, []string{"--model", "acme/huge"}, "GiB of memory", "smaller --model")
	m.addGPU(t, "kill -KILL $$")
	m.wantOneLine(t, []string{"--model", "acme/huge"}, "no space left", "make room in "+m.dataDir)
	m.wantOneLine(t, []string{"--model", "acme/tiny"}, "lack of memory", "smaller model")
	m.addGPU(t, "echo 'torch.OutOfMemoryError: CUDA out of memory.'; exit 1")
	m.wantOneLine(t, nil, "too little memory", "smaller model")
}

func TestInterruptedDownloadEndsWithOneLineAndIsResumed(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.addGPU(t, "")
	hub := m.addHub(t)
	hub.broken.Store(true)
	m.wantOneLine(t, []string{"--model", "acme/tiny"}, "broke off", "try again")

	hub.broken.Store(false)
	up := m.up(t, "--model", "acme/tiny")
	if up.wantSentence(t, "acme/tiny"); !hub.resumed.Load() {
		t.Error("the download began again")
	}
	m.stop(t, up.Process)
}
