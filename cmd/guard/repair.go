package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"guard/internal/visible"
	"guard/ledger"
)

func newRepairCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "repair",
		Short: "Set a ruined database aside and start a new one",
		Long: `Renames a database that is emptied, damaged, of a newer format or does not verify,
and starts a new one. It never deletes the old file, and leaves a sound one alone.
Grants and the facts of running agent sessions are not carried over. For a person only.`,
		Example: "  guard repair",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			path, err := databaseForPerson("repair")
			if err != nil {
				return err
			}
			aside, err := ledger.Repair(path)
			if aside != "" {
				fmt.Fprintln(cmd.OutOrStdout(), "The old database is now", visible.Line(aside))
			}
			switch {
			case err != nil:
			case aside == "":
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "The database is sound, so there is nothing to repair.")
			default:
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "Started a new one, without the old one's entries, grants and facts.")
			}
			return err
		},
	}
}
