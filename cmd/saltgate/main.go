// Command saltgate serves models on your own GPUs behind a metered, OpenAI-compatible API.
package main

import (
	"os"

	"saltgate/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
