package weights

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALargeLocalFileIsPinnedInFullAndReadAgainOnlyWhenItChanges(t *testing.T) {
	content := strings.Repeat("w", largeBytes)
	dir := write(t, t.TempDir(), map[string]string{configFile: "{}", singleFile: content})
	path, written := filepath.Join(dir, singleFile), time.Now()
	synctest.Test(t, func(t *testing.T) {
		progress := &tally{}
		c := &Cache{Dir: t.TempDir(), Progress: progress.start}
		apply := func(when string, wantRead bool) Manifest {
			*progress = tally{}
			m, _ := resolve(t, c, Source{Path: dir})
			if want := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))); m.Files[1].Digest != want || (progress.added > 0) != wantRead {
				t.Errorf("%s: got %s after reading %d bytes", when, m.Files[1].Digest, progress.added)
			}
			return m
		}
		time.Sleep(time.Until(written)) // the bubble's clock, which takes no time
		apply("fresh", true)
		time.Sleep(time.Hour)
		apply("settled", true)
		m := apply("repeated", false)
		if must(c.Fetch(t.Context(), m, Safetensors)); progress.added < largeBytes {
			t.Error("Fetch trusted the memo")
		}

		before := must(os.Stat(path)).ModTime()
		content = content[:20_001] + "x" + content[20_002:]
		write(t, dir, map[string]string{singleFile: content})
		_ = os.Chtimes(path, before, before)
		apply("edited with its time set back", true)
		_, err := c.Fetch(t.Context(), m, Safetensors)
		wantError(t, err, "model.safetensors has changed")
	})
}
