package weights

import (
	"strings"
	"testing"

	"saltgate/internal/model/weights/weightstest"
)

func TestASecuredModelIsWholeAndNeedsNoHub(t *testing.T) {
	files := weightstest.Files()
	h, c := newHub(t, files)
	m, _ := resolve(t, c, Source{Repo: testRepo})
	write(t, must(c.Fetch(t.Context(), m, Safetensors)), map[string]string{singleFile: strings.Repeat("x", len(files[singleFile]))})
	if detail := must(c.Secure(t.Context(), m)); !strings.Contains(detail, "4 files") {
		t.Errorf("got %s", detail)
	}
	h.Close()
	wantFiles(t, must(c.Fetch(t.Context(), m, Safetensors)), files)
}
