package cli

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"saltgate/api/v1alpha1"
	"saltgate/internal/control/api"
	"saltgate/internal/store"
)

func applyCommand() *cobra.Command {
	var file string
	var dryRun, allowPriceJump, inPlace bool
	cmd := remote("apply", "Store the Model, ModelPool and Adapter documents of a file: all of them, or none", "saltgate apply -f model.yaml",
		func(cmd *cobra.Command, control api.Client, _ []string) error {
			docs, err := readDocuments(cmd.InOrStdin(), file)
			if err != nil {
				return err
			}
			path := fmt.Sprintf("/v1/apply?dry_run=%t&allow_price_jump=%t&in_place=%t", dryRun, allowPriceJump, inPlace)
			applied, err := api.Call[api.List[store.Applied]](cmd.Context(), control, http.MethodPost, path, docs)
			if err != nil {
				return err
			}
			if wants(cmd, "json") {
				return printJSON(cmd.OutOrStdout(), map[string]any{"dry_run": dryRun, "documents": applied.Items})
			}
			if dryRun {
				defer cmd.PrintErrln("A dry run: nothing was stored.")
			}
			return printList(cmd, each(applied.Items), []column[store.Applied]{
				{"kind", func(a store.Applied) any { return a.Kind }},
				{"name", func(a store.Applied) any { return a.Name }},
				{"result", func(a store.Applied) any { return a.Result }},
				{"note", func(a store.Applied) any { return a.Note }},
			})
		})
	cmd.Flags().StringVarP(&file, "file", "f", "", "YAML or JSON; - is standard input (required)")
	_ = cmd.MarkFlagRequired("file") // declared just above
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "check the documents and store nothing")
	cmd.Flags().BoolVar(&allowPriceJump, "allow-price-jump", false, "take a price change beyond control's --price-jump-factor, or to or from zero")
	cmd.Flags().BoolVar(&inPlace, "in-place", false, "put a live model's new revision on its present pools at once, with no gate")
	return cmd
}

func readDocuments(source io.Reader, path string) (docs v1alpha1.Documents, err error) {
	const fileAdvice = "-f takes one YAML or JSON file, or - for standard input"
	name := "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return docs, fmt.Errorf("%w; %s", err, fileAdvice)
		}
		defer file.Close()
		source, name = file, path
	}
	content, err := io.ReadAll(io.LimitReader(source, v1alpha1.MaxFileBytes+1))
	if err != nil {
		return docs, fmt.Errorf("%w; %s", err, fileAdvice)
	}
	if docs, err = v1alpha1.Parse(content); err != nil {
		return docs, fmt.Errorf("%s: %w", name, err)
	}
	// Control has another working directory, so a relative path is taken from the file's folder here.
	var folders []*string
	for i := range docs.Models {
		folders = append(folders, &docs.Models[i].Spec.Source.Path)
	}
	for i := range docs.Adapters {
		folders = append(folders, &docs.Adapters[i].Spec.Source.Path)
	}
	for _, folder := range folders {
		if *folder != "" && !filepath.IsAbs(*folder) {
			if *folder, err = filepath.Abs(filepath.Join(filepath.Dir(path), *folder)); err != nil {
				return docs, err
			}
		}
	}
	return docs, nil
}
