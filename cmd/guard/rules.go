package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"guard/capability"
)

func newRulesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the built-in rules",
		Long: `Lists every built-in rule with its default verdict and an example. A policy can change
the verdict of any rule that is not fixed, and only tighten one that is opt-in.
guard policy shows what is in force.`,
		Example: `  guard rules
  guard rules --json | jq -r 'select(.verdict == "deny") | .id'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w := cmd.OutOrStdout()
			for _, rule := range capability.Rules() {
				var err error
				if asJSON {
					err = printJSON(w, rule)
				} else {
					_, err = fmt.Fprint(w, formatRule(paletteFor(w), rule))
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line")
	return cmd
}

func formatRule(colours palette, rule capability.Rule) string {
	verdict := colours.verdict(rule.Verdict, rule.Verdict.String())
	if rule.Fixed {
		verdict += ", fixed"
	} else if rule.OptIn {
		verdict += ", opt-in"
	}
	return fmt.Sprintf("%s (%s)\n  %s\n  %s\n", colours.bold(rule.ID), verdict, rule.Summary, colours.dim("Example: "+rule.Example))
}
