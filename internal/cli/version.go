package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker in a release's build.
var releaseVersion string

type version struct {
	Version string `json:"version"`
	Commit  string `json:"commit"`
	Go      string `json:"go"`
}

func versionCommand() *cobra.Command {
	return command("version", "Print the version", "saltgate version", func(cmd *cobra.Command, _ []string) error {
		built := version{Go: runtime.Version()}
		if info, ok := debug.ReadBuildInfo(); ok {
			built.Version = cmp.Or(releaseVersion, info.Main.Version)
			for _, setting := range info.Settings {
				if setting.Key == "vcs.revision" {
					built.Commit = setting.Value
				}
			}
		}
		return printOne(cmd, built, []column[version]{
			{"saltgate", func(v version) any { return v.Version }},
			{"commit", func(v version) any { return v.Commit }},
			{"go", func(v version) any { return v.Go }},
		})
	})
}
