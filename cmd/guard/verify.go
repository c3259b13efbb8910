package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"guard/internal/hint"
	"guard/ledger"
)

func newVerifyCommand() *cobra.Command {
	var earlier string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "verify [EARLIER-HEAD]",
		Short: "Check that no entry has been changed or removed",
		Long: `Checks the hash chain and the file, and prints the head: a hash that covers every
entry. If the chain is broken, it names the first bad entry and exits with 1.
It also exits with 1 if entries were lost from the end, as with a deleted write-ahead log.

Whoever can write the file can also drop its newest entries or compute a whole new
chain. To rule that out, keep the head somewhere else and pass it to a later run.`,
		Example: `  guard verify
  guard verify 5f0c1e7a9b3d2c48`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				earlier = args[0]
			}
			if (len(args) == 1 || cmd.Flags().Changed("head")) && !isHead(earlier) {
				return usagef("%q is not a head that guard verify printed, or its first %d digits or more", earlier, shortestHead)
			}
			return readLedger(func(l *ledger.Ledger) error {
				v, err := l.Verify(earlier)
				switch {
				case err != nil:
					return err
				case asJSON:
					err = printJSON(cmd.OutOrStdout(), v)
				default:
					err = printVerification(cmd.OutOrStdout(), &v)
				}
				if v.Lost > 0 {
					return hint.New(v.Loss(),
						"Grants and facts may have gone with them. To accept that, delete guard.count beside the database.")
				}
				return err
			})
		},
	}
	cmd.Flags().StringVar(&earlier, "head", "", "an earlier head `hash` that must still be in the chain; the same as the argument")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

const shortestHead = 12

func isHead(text string) bool {
	return len(text) >= shortestHead && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func printVerification(w io.Writer, v *ledger.Verification) error {
	state := paletteFor(w).green("ok")
	if v.Lost > 0 {
		state = paletteFor(w).red("incomplete")
	}
	text := state + ": " + quantity(v.Entries, "entry")
	if v.Pruned > 0 {
		text += fmt.Sprintf(", after %d pruned", v.Pruned)
	}
	if v.Head != "" {
		text += fmt.Sprintf("\nhead: %s (entry %s)", v.Head, v.HeadID)
	}
	if v.EarlierID != "" {
		text += fmt.Sprintf("\nThe earlier head is entry %s, so nothing up to it has changed.", v.EarlierID)
	}
	_, err := fmt.Fprintln(w, text)
	return err
}
