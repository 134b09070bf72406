//go:build cluster && linux

package cluster_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"saltgate/internal/weights/weightstest"
	"saltgate/test/harness"
)

const (
	hubAddress  = nodeAddress + ":8090"
	hubToken    = "hf_test"
	repository  = "acme/gated"
	weightsFile = "model.safetensors"
)

// hub serves one gated repository from the node, until the namespaces end.
type hub struct {
	files     map[string]string
	downloads atomic.Int64 // of the weights
	revoked   atomic.Bool  // the token
}

func startHub(t *testing.T) *hub {
	h := &hub{files: map[string]string{weightsFile: weightstest.Llama().Encode("BF16")}}
	paths, _ := filepath.Glob(harness.ModelFolder(t) + "/*") // the pattern is sound
	for _, path := range paths {
		content, err := os.ReadFile(path)
		check(t, err)
		h.files[filepath.Base(path)] = string(content)
	}
	listener, err := net.Listen("tcp", hubAddress)
	check(t, err)
	go http.Serve(listener, h) //nolint:errcheck // nothing closes the listener
	return h
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const api, commit = "/api/models/" + repository, "0123456789012345678901234567890123456789"
	name, isFile := strings.CutPrefix(r.URL.Path, "/"+repository+"/resolve/"+commit+"/")
	switch {
	case r.Header.Get("Authorization") != "Bearer "+hubToken || h.revoked.Load():
		w.WriteHeader(http.StatusUnauthorized)
	case r.URL.Path == api+"/revision/main":
		fmt.Fprintf(w, `{"sha": %q}`, commit)
	case r.URL.Path == api+"/tree/"+commit:
		var entries []map[string]any
		for name, content := range h.files {
			digest := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
			entries = append(entries, map[string]any{"type": "file", "path": name, "size": len(content), "lfs": map[string]string{"oid": digest}})
		}
		_ = json.NewEncoder(w).Encode(entries) // the caller sees a reply that is cut short
	case isFile && h.files[name] != "":
		if name == weightsFile {
			h.downloads.Add(1)
		}
		_, _ = io.WriteString(w, h.files[name])
	default:
		http.NotFound(w, r)
	}
}
