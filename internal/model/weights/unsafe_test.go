package weights

import (
	"maps"
	"os"
	"testing"
)

func TestPicklesAndCodeAreLeftOutRefusedOrPinned(t *testing.T) {
	type files = map[string]string
	const custom = `{"model_type":"novel","auto_map":{"AutoModel":"modeling.Novel"}}`
	for name, test := range map[string]struct {
		files            files
		adapter          bool
		refusal          string // without permission
		without, allowed string // the files that are pinned
	}{
		"pickle": {
			files:   files{"pytorch_model.bin": "p", "training_args.bin": "t"},
			refusal: "pytorch_model.bin is a pickle, which can run code when it is loaded; use a source with safetensors, or set spec.source.allowPickle",
			allowed: "config.json pytorch_model.bin",
		},
		"sharded pickles": {
			files:   files{"a.bin": "a", "b.bin": "b", "copy.pth": "ab", pickleIndexFile: `{"weight_map":{"x":"a.bin","y":"b.bin"}}`},
			refusal: "a.bin is a pickle", allowed: "a.bin b.bin config.json pytorch_model.bin.index.json",
		},
		"pickled stage": {
			files:   files{singleFile: "s", "2_Dense/pytorch_model.bin": "p", "3_Dense/pytorch_model.bin": "q", "3_Dense/model.safetensors": "r"},
			refusal: "2_Dense/pytorch_model.bin is a pickle", allowed: "2_Dense/pytorch_model.bin 3_Dense/model.safetensors config.json model.safetensors",
		},
		"pickled adapter": {
			files: files{adapterConfigFile: `{"peft_type":"LORA","r":8}`, adapterPickleFile: "p"}, adapter: true,
			refusal: "adapter_model.bin is a pickle", allowed: "adapter_config.json adapter_model.bin",
		},
		"both kinds of weights": {
			files:   files{singleFile: "s", "pytorch_model.bin": "p"},
			without: "config.json model.safetensors", allowed: "config.json model.safetensors",
		},
		"code": {
			files:   files{configFile: custom, singleFile: "s", "modeling.py": "m", "layers/rope.py": "r"},
			refusal: `config.json asks engines to run "modeling.py", which is remote code; use a model that they know, or set spec.source.allowRemoteCode`,
			allowed: "config.json layers/rope.py model.safetensors modeling.py",
		},
		"code of a tokenizer": {
			files:   files{singleFile: "s", "tokenizer_config.json": `{"auto_map":{"AutoTokenizer":["words.T",null]}}`, "words.py": "w", "tiktoken.model": "v"},
			refusal: `tokenizer_config.json asks engines to run "words.py"`, allowed: "config.json model.safetensors tiktoken.model tokenizer_config.json words.py",
		},
		"code that engines have": {
			files:   files{configFile: `{"model_type":"phi3","auto_map":{"AutoModel":"modeling.Phi"}}`, singleFile: "s", "modeling.py": "m"},
			without: "config.json model.safetensors", allowed: "config.json model.safetensors modeling.py",
		},
	} {
		t.Run(name, func(t *testing.T) {
			all := files{configFile: "{}"}
			maps.Copy(all, test.files)
			_, c := newHub(t, all)
			for _, src := range []Source{{Repo: testRepo}, {Path: write(t, t.TempDir(), all)}} {
				src.Adapter = test.adapter
				m, _, err := c.Resolve(t.Context(), src)
				if test.refusal != "" {
					wantError(t, err, test.refusal)
				} else if names(m.Files) != test.without {
					t.Errorf("got %s (%v)", names(m.Files), err)
				}
				src.AllowPickle, src.AllowRemoteCode = true, true
				if m, _ = resolve(t, c, src); names(m.Files) != test.allowed {
					t.Errorf("when allowed, got %s", names(m.Files))
				}
				dir := folder(must(c.Fetch(t.Context(), m, Safetensors)))
				for _, f := range m.Files {
					if got, err := os.ReadFile(dir.path(f)); string(got) != all[f.Name] {
						t.Errorf("%s differs (%v)", f.Name, err)
					}
				}
			}
		})
	}
}

func TestOnePermissionDoesNotGiveAnother(t *testing.T) {
	c, files := &Cache{}, map[string]string{configFile: `{"auto_map":{"AutoModel":"modeling.M"}}`, "pytorch_model.bin": "p", "modeling.py": "m"}
	dir := write(t, t.TempDir(), files)
	_, _, err := c.Resolve(t.Context(), Source{Path: dir, AllowPickle: true})
	wantError(t, err, "allowRemoteCode")
	_, _, err = c.Resolve(t.Context(), Source{Path: dir, AllowRemoteCode: true})
	wantError(t, err, "allowPickle")

	both := Source{Path: dir, AllowPickle: true, AllowRemoteCode: true}
	m, meta := resolve(t, c, both)
	wantError(t, refusal(c, m, meta, GGUF), "its weights are pickles")
	write(t, dir, map[string]string{configFile: `{"auto_map":{"AutoModel":"other/repo--modeling.M"}}`})
	_, _, err = c.Resolve(t.Context(), both)
	wantError(t, err, `takes "modeling.py" from "other/repo", which can't be pinned`)
}
