package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/visible"
)

func newTrustCommand() *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use:   "trust [PATH]",
		Short: "Accept the exceptions in a project's policy",
		Long: `A project's .guard.toml can only tighten, until you accept its lines that loosen: hosts,
sandboxes, allow rules and softer verdicts. Read them first with guard policy, which lists
them as ignored. They then hold in that file's folder, until any of them changes.

PATH is the file or a folder. Without it, the nearest file with such lines is meant.
Run this in your own terminal: it refuses to run in an agent's shell.`,
		Example: `  guard trust
  guard trust apps/web
  guard trust --remove`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return usagef("trust takes one file or folder")
			}
			trusted, err := hook.Trust(append(args, "")[0], remove)
			w, file := newTable(cmd.OutOrStdout()), visible.Line(trusted.File)
			switch {
			case err != nil:
				return err
			case remove:
				fmt.Fprintf(w, "%s is no longer trusted, and can only tighten.\n", file)
			case trusted.Lines == nil:
				fmt.Fprintf(w, "%s has no exceptions to accept.\n", file)
			default:
				fmt.Fprintf(w, "Trusted %s\n", file)
				printPolicyLines(w, paletteFor(cmd.OutOrStdout()), "Accepted, until any of them changes", trusted.Lines)
				fmt.Fprintln(w, "\nTo undo this: guard trust --remove", file)
			}
			return w.Flush()
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "end the trust")
	return cmd
}
