package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/visible"
)

func newDoctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that guard is connected and working",
		Long: `Check each host that has settings here: guard's entry is present, trusted, not
switched off by any settings file, and answers a sample. Then check the policies and
the database. Each fault comes with its repair, and makes the exit code 1.

Nothing is changed. Run it in a project to check that project's settings too.`,
		Example: "  guard doctor",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			checkups, err := hook.Doctor()
			for _, c := range checkups {
				if printCheckup(cmd.OutOrStdout(), c); len(c.Faults) > 0 {
					err = exitError(exitFailure)
				}
			}
			return err
		},
	}
}

func printCheckup(w io.Writer, c hook.Checkup) {
	colour := paletteFor(w)
	if len(c.Faults) == 0 {
		fmt.Fprintf(w, "%s: %s, %s\n", colour.bold(c.Subject), colour.green("ok"), visible.Line(c.State))
	} else {
		fmt.Fprintf(w, "%s: %s\n", colour.bold(c.Subject), colour.red("not ok"))
	}
	for _, fault := range c.Faults {
		printDetail(w, "fault", fault.Problem)
		printDetail(w, "repair", fault.Repair)
	}
	for _, note := range c.Notes {
		printDetail(w, "note", note)
	}
}
