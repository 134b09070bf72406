package programs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

const oldestPostgres = 15

var (
	postgresPackage = condaPackage{folder: "postgresql-18", spec: "postgresql=18", program: "postgres"}
	// debianPostgres is where Debian and Ubuntu keep the server, off PATH. Tests replace it.
	debianPostgres  = "/usr/lib/postgresql/*/bin"
	postgresVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)
)

// Postgres returns a folder that holds postgres and initdb, of version 15 or later.
func (f Finder) Postgres(ctx context.Context) (binDir string, err error) {
	debian, _ := filepath.Glob(debianPostgres)
	slices.Reverse(debian) // newest first
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), debian...) {
		server, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
		if err != nil || !filepath.IsAbs(dir) || !isProgram(filepath.Dir(server), "initdb") {
			continue
		}
		if major, err := PostgresMajor(ctx, filepath.Dir(server)); err == nil && major >= oldestPostgres {
			return filepath.Dir(server), nil
		}
	}
	server, err := f.install(ctx, postgresPackage)
	if err != nil {
		return "", err
	}
	return filepath.Dir(server), nil
}

// PostgresMajor returns the major version of the server in binDir.
func PostgresMajor(ctx context.Context, binDir string) (int, error) {
	server := filepath.Join(binDir, "postgres")
	out, err := exec.CommandContext(ctx, server, "--version").Output()
	if err != nil {
		return 0, fmt.Errorf("run %s --version: %w", server, err)
	}
	match := postgresVersion.FindSubmatch(out)
	if match == nil {
		return 0, fmt.Errorf("%s is not Postgres: it gives its version as %.80q", server, out)
	}
	return strconv.Atoi(string(match[1]))
}
