package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/spf13/cobra"

	"guard/internal/story"
	"guard/internal/visible"
	"guard/internal/when"
	"guard/ledger"
)

type logOptions struct {
	filter         ledger.Filter
	after          string
	asJSON, follow bool
}

func newLogCommand() *cobra.Command {
	var o logOptions
	cmd := &cobra.Command{
		Use:   "log",
		Short: "List the calls that guard has judged",
		Long: `Lists the newest entries of the ledger, oldest first: judged calls, and what a
person did about them. With --json, each line is one entry in full.`,
		Example: `  guard log --verdict ask,deny --since 7d
  guard log --project . --follow
  guard log --grep "rm -rf"
  guard log --json --limit 0 > ledger.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	addFilterFlags(cmd, &o.filter)
	cmd.Flags().IntVarP(&o.filter.Limit, "limit", "n", 50, "show the newest `N` entries; 0 shows all")
	cmd.Flags().StringVar(&o.after, "after", "", "show all entries after the one with this `ID`")
	cmd.Flags().BoolVarP(&o.follow, "follow", "f", false, "go on to show new entries as they come")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print JSON Lines")
	return cmd
}

func (o *logOptions) run(cmd *cobra.Command) error {
	if o.filter.Limit < 0 {
		return usagef("--limit cannot be negative; 0 shows all entries")
	}
	if o.after != "" {
		if !cmd.Flags().Changed("limit") {
			o.filter.Limit = 0
		}
		if err := readLedger(o.findStart); err != nil {
			return err
		}
	}
	o.filter.Folded = !o.asJSON && !o.follow
	out, colours := bufio.NewWriter(cmd.OutOrStdout()), paletteFor(cmd.OutOrStdout())
	shown := 0
	show := func(e *ledger.Entry) error {
		shown++
		if o.asJSON {
			return printJSON(out, e)
		}
		return printLogLine(out, colours, e)
	}
	if o.follow {
		database, err := databasePath()
		if err != nil {
			return err
		}
		return ledger.Follow(cmd.Context(), database, o.filter, func(e *ledger.Entry) error { return errors.Join(show(e), out.Flush()) })
	}
	err := readLedger(func(l *ledger.Ledger) error { return l.Each(o.filter, show) })
	if err == nil && shown == 0 && !o.asJSON {
		fmt.Fprintln(cmd.ErrOrStderr(), nothingFound(&o.filter))
	}
	return cmp.Or(err, out.Flush())
}

func (o *logOptions) findStart(l *ledger.Ledger) error {
	start, err := findEntry(l, o.after)
	if _, timeErr := when.Time(o.after, time.Now()); err != nil && timeErr == nil {
		return usagef("--after takes an entry's ID; for a time, use --since")
	}
	o.filter.After = start.Seq
	return err
}

func nothingFound(f *ledger.Filter) string {
	if f.Narrows() {
		return "No entries match."
	}
	return "No entries yet. They appear once an agent is connected: guard connect"
}

const callWidth = 120

func projectName(project string) string {
	if project == "" {
		return "-"
	}
	return visible.Line(path.Base(project))
}

func printLogLine(w io.Writer, colours palette, e *ledger.Entry) error {
	outcome, rule := fmt.Sprintf("%-6s", visible.Line(e.Outcome())), ""
	if e.Kind == ledger.KindCall {
		outcome = colours.verdict(e.Verdict, outcome)
	}
	if e.Stopped() && len(e.Findings) > 0 {
		rule = "  " + colours.verdict(e.Verdict, "["+visible.Line(e.Findings[0].Rule)+"]")
	}
	if word := story.Word(e); word != e.Outcome() {
		rule += "  " + colours.dim("("+word+")")
	}
	_, err := fmt.Fprintf(w, "%s  %s  %s  %-8s  %-12s  %s%s\n", colours.dim(e.Time.Local().Format(time.DateTime)),
		colours.bold(visible.Line(e.ID)), outcome, visible.Line(cmp.Or(e.Host, "-")), projectName(e.Project), headline(e, callWidth), rule)
	return err
}
