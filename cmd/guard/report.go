package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"guard/internal/hint"
	"guard/internal/report"
	"guard/internal/visible"
	"guard/ledger"
)

func newReportCommand() *cobra.Command {
	var filter ledger.Filter
	var output string
	cmd := &cobra.Command{
		Use:   "report -o FILE",
		Short: "Write the ledger as one HTML page",
		Long: `Writes a page with activity over time, stops by rule, a searchable list of calls, and
whether the ledger verifies. Only you can read the file, and it loads nothing from
the network.`,
		Example: `  guard report -o guard.html
  guard report --since 7d --project . -o week.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if output == "" {
				return usagef("report needs a file to write, as in: guard report -o guard.html")
			}
			return readLedger(func(l *ledger.Ledger) error {
				page, err := report.Render(l, filter)
				if err != nil {
					return err
				}
				if output == "-" {
					_, err = cmd.OutOrStdout().Write(page)
					return err
				}
				if err := report.Save(output, page); err != nil {
					return hint.With(err, "Give -o the name of an .html file in a folder that you can write.")
				}
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Open it in a browser.\n", visible.Line(output))
				return err
			})
		},
	}
	addFilterFlags(cmd, &filter)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or - for standard output")
	return cmd
}
