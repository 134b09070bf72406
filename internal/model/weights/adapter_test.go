package weights

import (
	"maps"
	"testing"

	"saltgate/internal/model/weights/weightstest"
)

func TestAnAdapterIsPinnedAndFetchedFromAHubOrAFolder(t *testing.T) {
	files := weightstest.Adapter()
	maps.Copy(files, map[string]string{"training_args.bin": "pickle", "tokenizer.json": "{}", configFile: "{}"})
	_, c := newHub(t, files)
	for _, src := range []Source{{Repo: testRepo, Adapter: true}, {Path: write(t, t.TempDir(), files), Adapter: true}} {
		m, meta := resolve(t, c, src)
		if names(m.Files) != "adapter_config.json adapter_model.safetensors" || string(meta.Config) != files[adapterConfigFile] {
			t.Errorf("got %+v and %s", m, meta.Config)
		}
		wantFiles(t, must(c.Fetch(t.Context(), m, Safetensors)), weightstest.Adapter())
		wantError(t, refusal(c, m, meta, GGUF), "only vLLM loads")
	}
}

func TestABrokenAdapterIsRefusedWithTheCause(t *testing.T) {
	whole := weightstest.Adapter()[adapterWeightsFile]
	for _, broken := range []struct{ file, content, want string }{
		{adapterConfigFile, "gone", "has no adapter_config.json"},
		{adapterConfigFile, "{", "adapter_config.json cannot be read"},
		{adapterConfigFile, `{"peft_type":"IA3"}`, `peft_type "IA3"`},
		{adapterConfigFile, `{"peft_type":"LORA"}`, "gives no rank"},
		{adapterWeightsFile, "gone", "has no adapter_model.safetensors"},
		{adapterWeightsFile, "", "adapter_model.safetensors: not a complete"},
		{adapterWeightsFile, gitLFS, "adapter_model.safetensors: not a complete"},
		{adapterWeightsFile, whole[:20], "adapter_model.safetensors: not a complete"},
		{adapterWeightsFile, whole[:len(whole)-1], "adapter_model.safetensors: not a complete"},
		{adapterWeightsFile, weightstest.Shapes{}.Encode("F32"), "holds no tensors"},
	} {
		files := weightstest.Adapter()
		if files[broken.file] = broken.content; broken.content == "gone" {
			delete(files, broken.file)
		}
		_, c := newHub(t, files)
		for _, src := range []Source{{Repo: testRepo, Adapter: true}, {Path: write(t, t.TempDir(), files), Adapter: true}} {
			_, _, err := c.Resolve(t.Context(), src)
			wantError(t, err, broken.want)
		}
	}
}
