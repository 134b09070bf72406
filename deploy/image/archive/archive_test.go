package archive_test

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saltgate/deploy/image/archive"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unpack(packed []byte) (contents map[string][]byte, modes map[string]int64) {
	contents, modes = map[string][]byte{}, map[string]int64{}
	entries := tar.NewReader(bytes.NewReader(packed))
	for header, err := entries.Next(); err == nil; header, err = entries.Next() {
		contents[header.Name], modes[header.Name] = must(io.ReadAll(entries)), header.Mode
	}
	return contents, modes
}

func TestImageNamesItsLayerByDigestAndAnyUserCanRunIt(t *testing.T) {
	dir := t.TempDir()
	image := archive.Image{Name: "app:1", Architecture: "arm64", Config: archive.Config{User: "7"}, Files: map[string]string{}}
	for name, mode := range map[string]os.FileMode{"/usr/bin/app": 0o700, "/notes": 0o600} {
		image.Files[name] = filepath.Join(dir, filepath.Base(name))
		must(0, os.WriteFile(image.Files[name], []byte(name), mode))
	}
	write := func() []byte {
		must(0, image.Write(dir+"/image.tar"))
		return must(os.ReadFile(dir + "/image.tar"))
	}
	if first := write(); !bytes.Equal(first, write()) {
		t.Error("the same image gave other bytes")
	}

	parts, _ := unpack(write())
	var manifest [1]struct {
		Config           string
		RepoTags, Layers [1]string
	}
	if must(0, json.Unmarshal(parts["manifest.json"], &manifest)); manifest[0].RepoTags[0] != "app:1" {
		t.Errorf("the manifest is %s", parts["manifest.json"])
	}
	config, layer := string(parts[manifest[0].Config]), parts[manifest[0].Layers[0]]
	for _, wanted := range []string{fmt.Sprintf(`"diff_ids":["sha256:%x"]`, sha256.Sum256(layer)), `"User":"7"`, `"architecture":"arm64"`} {
		if !strings.Contains(config, wanted) {
			t.Errorf("the configuration lacks %s: %s", wanted, config)
		}
	}
	contents, modes := unpack(layer)
	if !maps.Equal(modes, map[string]int64{"notes": 0o644, "usr/": 0o755, "usr/bin/": 0o755, "usr/bin/app": 0o755}) || string(contents["notes"]) != "/notes" {
		t.Errorf("the layer has the modes %v and the contents %q", modes, contents)
	}
}
