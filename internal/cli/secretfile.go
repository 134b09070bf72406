package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"saltgate/internal/domain/tenant"
	"saltgate/internal/store"
)

const maxSecretBytes = 64 << 10

// readSecrets reads the master secret, and the next one if it has a path. Before that it closes the
// process's memory to core dumps. Engines inherit the limit, as they should: they hold prompts and salts.
func readSecrets(current, next string) (tenant.Keyring, store.SecretLoad, error) {
	secrets, load := tenant.Keyring{}, store.SecretLoad{PID: os.Getpid()}
	load.Host, _ = os.Hostname() // only for the record
	if err := errors.Join(syscall.Setrlimit(syscall.RLIMIT_CORE, new(syscall.Rlimit)), hideMemory()); err != nil {
		return nil, load, fmt.Errorf("turn core dumps off: %w", err)
	}
	paths := []string{current}
	if next != "" {
		paths = append(paths, next)
	}
	for _, path := range paths {
		secret, err := readSecret(path)
		if err != nil {
			return nil, load, err
		}
		secrets[secret.Fingerprint()], load.Fingerprints = secret, append(load.Fingerprints, secret.Fingerprint())
	}
	return secrets, load, nil
}

// ensureSecret makes a master secret at path unless there is one.
func ensureSecret(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writePrivate(path, []byte(rand.Text()+rand.Text()))
}

func readSecret(path string) (tenant.MasterSecret, error) {
	const advice = "make one with: head -c 32 /dev/urandom > FILE"
	file, err := os.Open(path)
	if err != nil {
		return tenant.MasterSecret{}, fmt.Errorf("read the master secret: %w; %s", err, advice)
	}
	defer file.Close()
	material, err := io.ReadAll(io.LimitReader(file, maxSecretBytes+1))
	defer clear(material)
	if err == nil && len(material) > maxSecretBytes {
		err = fmt.Errorf("a master secret has at most %d bytes", maxSecretBytes)
	}
	var secret tenant.MasterSecret
	if err == nil {
		secret, err = tenant.NewMasterSecret(material)
	}
	if err != nil {
		return secret, fmt.Errorf("%s: %w; %s", path, err, advice)
	}
	return secret, nil
}
