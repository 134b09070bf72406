package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const credentialsFile, secretFile = "credentials.json", "master-secret"

// credentials are what up leaves for its next start, and for the commands that run beside it.
type credentials struct {
	ControlURL string `json:"control_url"`
	AdminToken string `json:"admin_token"`
	APIKey     string `json:"api_key"`
	// DatabaseURL is only ever that of the private Postgres, which has no password.
	DatabaseURL string `json:"database_url,omitempty"`
}

// readCredentials returns empty ones if up has not run.
func readCredentials(dataDir string) (saved credentials, err error) {
	path := filepath.Join(dataDir, credentialsFile)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	if err == nil && json.Unmarshal(content, &saved) != nil {
		err = fmt.Errorf("%s is damaged; delete it, and saltgate up makes new credentials", path)
	}
	return saved, err
}

func (c credentials) write(dataDir string) error {
	content, _ := json.MarshalIndent(c, "", "  ") // only strings
	return writePrivate(filepath.Join(dataDir, credentialsFile), append(content, '\n'))
}

// writePrivate replaces a file that only its owner can read, whole or not at all.
func writePrivate(path string, content []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
