package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"saltgate/internal/domain/sizing"
	"saltgate/internal/model/weights"
)

// maxConfigBytes is far above any config.json, and far below a file of weights named by mistake.
const maxConfigBytes = 16 << 20

// read returns a config.json with a name for it, and the size of the weights beside it.
func (o *planOptions) read(cmd *cobra.Command, args []string) (name string, config []byte, fileBytes int64, err error) {
	if o.config != "" {
		config, err = readConfig(o.config)
		return o.config, config, 0, err
	}
	var manifest weights.Manifest
	if _, absent := os.Stat(args[0]); absent == nil || strings.ContainsAny(args[0][:1], "./~") {
		manifest.Files = listWeights(args[0])
		config, err = readConfig(filepath.Join(args[0], "config.json"))
	} else {
		manifest, config, err = o.readRepo(cmd, args[0])
	}
	if err != nil {
		return "", nil, 0, err
	}
	listed, err := json.Marshal(manifest)
	return "the config.json of " + args[0], config, sizing.WeightBytes(listed), err
}

func readConfig(path string) (config []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		config, err = io.ReadAll(io.LimitReader(file, maxConfigBytes))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; give a model's folder, or --config with the path of a model's config.json", err)
	}
	return config, nil
}

// listWeights only takes sizes, where resolving a folder would read all of its weights for their digests.
func listWeights(folder string) (files []weights.File) {
	entries, _ := os.ReadDir(folder) // reading its config.json reports the failure
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil && info.Mode().IsRegular() {
			files = append(files, weights.File{Name: entry.Name(), Size: info.Size()})
		}
	}
	// A folder may hold the same weights twice, and the copy under transformers' names is the one served.
	for _, pattern := range []string{"model.safetensors", "model-*.safetensors", "pytorch_model*.bin"} {
		if usual := slices.DeleteFunc(slices.Clone(files), func(f weights.File) bool {
			matched, _ := filepath.Match(pattern, f.Name)
			return !matched
		}); len(usual) > 0 {
			return usual
		}
	}
	return files
}

func (o *planOptions) readRepo(cmd *cobra.Command, repo string) (manifest weights.Manifest, config []byte, err error) {
	dir, err := os.MkdirTemp("", "saltgate-plan")
	if err != nil {
		return manifest, nil, err
	}
	defer os.RemoveAll(dir)
	cache, err := o.weights.open(cmd, dir)
	if err != nil {
		return manifest, nil, err
	}
	// Pickles and code are only listed here, never loaded.
	manifest, meta, err := cache.Resolve(cmd.Context(), weights.Source{Repo: repo, AllowPickle: true, AllowRemoteCode: true})
	if err == nil && len(meta.Config) == 0 {
		err = fmt.Errorf("%s has no config.json; plan the model that its GGUF file was made from", repo)
	}
	return manifest, meta.Config, err
}
