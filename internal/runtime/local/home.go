package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"saltgate/internal/domain/pool"
	"saltgate/internal/runtime/local/child"
	"saltgate/internal/runtime/local/programs"
)

const (
	pidSuffix   = ".pid"
	visibleGPUs = "CUDA_VISIBLE_DEVICES"
)

// home is the folders and GPUs that this process has claimed for its engines.
type home struct {
	dir, sockets string
	lock         *child.Lock
	gpus         []string
}

// claimHome also clears away what a run that was killed has left.
func claimHome(ctx context.Context, dataDir string) (_ *home, err error) {
	h := &home{dir: filepath.Join(dataDir, "engines")}
	if err := child.PrivateDir(h.dir); err != nil {
		return nil, err
	}
	if h.sockets, err = child.SocketDir(dataDir, "engines"); err != nil {
		return nil, err
	}
	if h.lock, err = child.TryLock(filepath.Join(h.dir, "lock")); err != nil {
		return nil, err
	}
	if err := errors.Join(eachFile(h.dir, pidSuffix, child.ReapOrphan), eachFile(h.sockets, ".sock", os.Remove)); err != nil {
		h.lock.Unlock()
		return nil, err
	}

	named := strings.Split(os.Getenv(visibleGPUs), ",")
	for i := range programs.NvidiaGPUs(ctx) {
		if i < len(named) && named[i] != "" {
			h.gpus = append(h.gpus, strings.TrimSpace(named[i]))
		} else {
			h.gpus = append(h.gpus, strconv.Itoa(i))
		}
	}
	return h, nil
}

func eachFile(dir, suffix string, visit func(path string) error) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), suffix) {
			err = errors.Join(err, visit(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// freeGPUs chooses GPUs that no other engine has: a shared one isolates no memory.
// It returns none for an engine that runs on the CPU.
func (r *Runtime) freeGPUs(needed int) ([]string, error) {
	present := len(r.home.gpus)
	if present == 0 || needed == 0 {
		return nil, nil
	}
	if needed > present { // not ErrNoRoom, or a working engine would be stopped in vain
		return nil, fmt.Errorf("an engine needs %d GPUs and this machine has %d; lower engine.parallelism", needed, present)
	}
	free := slices.DeleteFunc(slices.Clone(r.home.gpus), func(gpu string) bool {
		return slices.ContainsFunc(r.instances, func(in *instance) bool { return slices.Contains(in.gpus, gpu) })
	})
	if len(free) < needed {
		return nil, fmt.Errorf("%w (%d needed, %d of %d in use); lower replicas.min or delete another pool",
			pool.ErrNoRoom, needed, present-len(free), present)
	}
	return free[:needed], nil
}
