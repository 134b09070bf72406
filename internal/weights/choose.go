package weights

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	configFile = "config.json"
	singleFile = "model.safetensors"
	indexFile  = "model.safetensors.index.json"
)

// supportFiles are what an engine reads besides weights. A closed list keeps out pickles and code.
var supportFiles = []string{
	configFile, indexFile, "generation_config.json",
	"tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json",
	"vocab.json", "vocab.txt", "merges.txt", "tokenizer.model", "spiece.model", "sentencepiece.bpe.model", "tekken.json",
	"chat_template.jinja", "chat_template.json",
	"preprocessor_config.json", "processor_config.json", "video_preprocessor_config.json",
	"quantize_config.json", "quant_config.json", "hf_quant_config.json",
	"modules.json", "sentence_bert_config.json", "config_sentence_transformers.json",
}

// modulePattern matches the pooling and projection stages of an embedding model.
var modulePattern = regexp.MustCompile(`^\d+_\w+/(config\.json|model\.safetensors)$`)

func isSupport(name string) bool {
	return slices.Contains(supportFiles, name) || modulePattern.MatchString(name)
}

func isShard(name string) bool {
	return strings.HasSuffix(name, ".safetensors") && !strings.Contains(name, "/")
}

func isGGUF(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".gguf") }

func staysInside(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.Contains(name, `\`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// choose picks what engines need out of everything that a source holds, sorted by name.
func choose(ctx context.Context, from origin, src Source, files []File) ([]File, error) {
	all := Manifest{Files: files}
	if src.Adapter {
		return chooseAdapter(all)
	}
	ggufs := chooseGGUF(all.only(isGGUF))
	_, hasConfig := all.file(configFile)
	if len(ggufs) > 0 && (!hasConfig || len(all.only(isShard)) == 0) {
		return ggufs, nil
	}
	if !hasConfig {
		return nil, errors.New("has neither config.json nor a complete .gguf file; name a whole model, not an adapter or a parent folder")
	}
	shards, err := chooseShards(ctx, from, all)
	if err != nil {
		return nil, err
	}
	chosen := slices.Concat(all.only(isSupport), shards, ggufs)
	if _, single := all.file(singleFile); single || len(shards) == 0 {
		// A stale index would send the engine after files that are not there.
		chosen = slices.DeleteFunc(chosen, func(f File) bool { return f.Name == indexFile })
	}
	slices.SortFunc(chosen, byName)
	return chosen, nil
}

// chooseShards follows the index, since a repository may hold the same weights twice.
func chooseShards(ctx context.Context, from origin, all Manifest) ([]File, error) {
	if single, ok := all.file(singleFile); ok {
		return []File{single}, nil
	}
	shards := slices.DeleteFunc(all.only(isShard), func(f File) bool { return strings.HasPrefix(f.Name, "adapter_") })
	if _, ok := all.file(indexFile); !ok || len(shards) == 0 {
		return shards, nil
	}
	var index struct {
		Files map[string]string `json:"weight_map"`
	}
	if _, err := readJSON(ctx, from, all, indexFile, &index); err != nil {
		return nil, err
	}
	shards = nil
	for _, name := range slices.Compact(slices.Sorted(maps.Values(index.Files))) {
		shard, ok := all.file(name)
		if !ok || !isShard(name) {
			return nil, fmt.Errorf("%s names %q, which is not a safetensors file beside it; use a complete copy of the model", indexFile, name)
		}
		shards = append(shards, shard)
	}
	return shards, nil
}
