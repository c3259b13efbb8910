package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/limit"
	"guard/ledger"
)

func newPruneCommand() *cobra.Command {
	var before time.Time
	cmd := &cobra.Command{
		Use:   "prune --before TIME",
		Short: "Remove old entries from the ledger",
		Long: fmt.Sprintf(`Removes the entries from before a time, and leaves an anchor so that the rest still
verifies. Grants stay in force. For a person only.

Without being asked, guard keeps %.0f days and at most %d entries.`, limit.EntryAge.Hours()/24, limit.Entries),
		Example: `  guard prune --before 30d
  guard prune --before 2026-01-01`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("before") {
				return usagef("prune needs a time, as in: guard prune --before 30d")
			}
			removed, err := prune(before)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Removed %s from before %s.\n",
				quantity(removed, "entry"), before.Local().Format(time.DateTime))
			return err
		},
	}
	cmd.Flags().Func("before", "remove what is older than this `time`: 30d, yesterday, 2026-01-31, ...", setTime(&before))
	return cmd
}

func prune(before time.Time) (int64, error) {
	path, err := databaseForPerson("prune")
	if err != nil {
		return 0, err
	}
	l, err := ledger.Open(path)
	if err != nil {
		return 0, err
	}
	removed, err := l.Prune(before)
	return removed, errors.Join(err, l.Close())
}

func databaseForPerson(command string) (string, error) {
	if err := hook.RequirePerson(command); err != nil {
		return "", err
	}
	return databasePath()
}
