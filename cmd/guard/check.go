package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/visible"
)

func newCheckCommand() *cobra.Command {
	var asJSON bool
	var draft string
	cmd := &cobra.Command{
		Use:   "check 'COMMAND'",
		Short: "Show what guard would answer to a shell command",
		Long: `Judges a shell command as if an agent had started in this directory and run it first.
Shows the verdict, the effects and their trail. Nothing is run and nothing is recorded.

Exits with 0 for allow, 1 for ask, 2 for deny and 64 for a usage error.`,
		Example: `  guard check 'git reset --hard'
  guard check --json 'npm run clean'
  guard check --policy draft.toml 'npm publish'`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("check takes one command, in quotes: guard check 'git reset --hard'")
			}
			dir, err := os.Getwd()
			if err != nil {
				return usagef("the working directory is gone, so change to another: %w", err)
			}
			if cmd.Flags().Changed("policy") {
				// The exit codes below 64 are verdicts, so a draft that cannot be read must not get one.
				if _, err := hook.LoadPolicies(draft); err != nil {
					return usagef("--policy: %w", err)
				}
			}
			checked := hook.CheckUnder(draft, args[0], dir)
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), checked)
			} else {
				err = printChecked(cmd.OutOrStdout(), checked)
			}
			if checked.Verdict != capability.Allow {
				return exitError(checked.Verdict)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().StringVar(&draft, "policy", "", "judge under this draft `file` in place of your own policy")
	return cmd
}

func printChecked(w io.Writer, checked hook.Checked) error {
	colours := paletteFor(w)
	fmt.Fprintln(w, colours.bold(colours.verdict(checked.Verdict, checked.Verdict.String())))
	for _, f := range checked.Findings {
		fmt.Fprintf(w, "  %s %s\n", visible.Line(f.Message), colours.verdict(f.Verdict, "["+visible.Line(f.Rule)+"]"))
		if f.Grant != "" {
			fmt.Fprintf(w, "  Lifted by the grant %s.\n", f.Grant)
		} else if f.Safer != "" {
			fmt.Fprintf(w, "  Safer: %s\n", visible.Line(f.Safer))
		}
	}
	if len(checked.Effects) > 0 {
		fmt.Fprintln(w, "\nEffects:")
	}
	table := newTable(w)
	for _, e := range checked.Effects {
		trail := strings.Join(append(e.Trail, e.Step), " → ")
		if target := effectTarget(&e); target != "" {
			trail += ": " + target
		}
		fmt.Fprintf(table, "  %s\t%s\n", e.Capability, visible.Line(trail))
	}
	return table.Flush()
}

// effectTarget names what an effect acts on, followed by what its verdict depends on.
func effectTarget(e *capability.Effect) string {
	name := cmp.Or(e.Destination.String(), e.Target.Name, e.Target.Path)
	notes := []string{e.Target.Machine, string(e.Target.Place), string(e.Target.Precision), string(e.Force)}
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	if e.Possible && e.Capability != capability.CodeSkimmed && e.Capability != capability.CodeUnread {
		notes = append(notes, "possible")
	}
	if e.Stake != "" {
		notes = append(notes, "at stake: "+string(e.Stake))
	}
	for _, origin := range e.Origins {
		notes = append(notes, "from "+origin.Source)
	}
	if len(notes) == 0 {
		return name
	}
	return strings.TrimSpace(name + " (" + strings.Join(notes, ", ") + ")")
}
