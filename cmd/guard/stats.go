package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guard/internal/visible"
	"guard/ledger"
)

func newStatsCommand() *cobra.Command {
	var filter ledger.Filter
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Sum up verdicts, the noisiest rules and latency",
		Long: `Counts the judged calls by verdict, and the stops by rule with the share that a
person marked legit. A failure of guard counts both as a denial and as a failure.`,
		Example: `  guard stats
  guard stats --since 7d --project .`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return readLedger(func(l *ledger.Ledger) error {
				stats, err := l.Stats(filter)
				switch {
				case err != nil:
				case asJSON:
					err = printJSON(cmd.OutOrStdout(), stats)
				case stats.Calls == 0:
					_, err = fmt.Fprintln(cmd.OutOrStdout(), nothingFound(&filter))
				default:
					err = printStats(cmd.OutOrStdout(), &stats)
				}
				return err
			})
		},
	}
	addFilterFlags(cmd, &filter)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func printStats(w io.Writer, s *ledger.Stats) error {
	table := newTable(w)
	width := len(fmt.Sprint(s.Calls))
	fmt.Fprintf(table, "calls\t%d\tfrom %s to %s\n", s.Calls, s.First.Local().Format(time.DateOnly), s.Last.Local().Format(time.DateOnly))
	count := func(label string, n int, note string) {
		fmt.Fprintf(table, "%s\t%*d\t%5.1f%%%s\n", label, width, n, percent(n, s.Calls), note)
	}
	count("allow", s.Allow, "")
	count("ask", s.Ask, "")
	count("deny", s.Deny, "")
	count("failures", s.Failures, "  (also counted under deny)")
	if len(s.Rules) > 0 {
		fmt.Fprint(table, "\nrule\tstops\tmarked legit\n")
	}
	for _, r := range s.Rules {
		fmt.Fprintf(table, "%s\t%5d\t%d (%.0f%%)\n", visible.Line(r.Rule), r.Stops, r.Legit, percent(r.Legit, r.Stops))
	}
	fmt.Fprintf(table, "\nlatency: median %s, p99 %s, slowest %s\n",
		milliseconds(s.Latency.Median), milliseconds(s.Latency.P99), milliseconds(s.Latency.Max))
	if s.Review != nil {
		fmt.Fprintf(table, "\nreviews: %s\n", visible.Lines(strings.Join(s.Review.Lines(), "\n  ")))
	}
	return table.Flush()
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
