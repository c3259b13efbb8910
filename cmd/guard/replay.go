package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/hint"
	"guard/internal/limit"
	"guard/internal/visible"
)

func newReplayCommand() *cobra.Command {
	var (
		options hook.ReplayOptions
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "replay [PATH...]",
		Short: "Show what guard would have stopped in your agents' past sessions",
		Long: `Reads the transcripts of Claude Code, Codex, Qwen Code, Factory Droid and pi, and judges every
tool call in them. With no path, it finds those on this machine. Nothing is run or recorded.

Calls are judged against today's disk, so a verdict that depends on uncommitted work or on
a script may differ from the one that guard would have given at the time.`,
		Example: `  guard replay
  guard replay --json ~/.codex/sessions/2026
  guard replay --policy draft.toml`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			debug.SetMemoryLimit(limit.ReplayMemory)
			options.Paths = paths
			report, err := replayWithProgress(cmd.ErrOrStderr(), options)
			switch {
			case errors.Is(err, hook.ErrNoTranscripts):
				return hint.With(err, "Name a transcript (.jsonl), or a folder that holds some.")
			case err != nil:
				return err
			case asJSON:
				return printJSON(cmd.OutOrStdout(), report)
			}
			printReplayed(cmd.OutOrStdout(), report)
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Policy, "policy", "", "judge under this draft `file` in place of your own policy, and show what it would change")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func replayWithProgress(w io.Writer, options hook.ReplayOptions) (*hook.Replayed, error) {
	if isTerminal(w) {
		options.Progress = func(done, total int64) {
			fmt.Fprintf(w, "\rReplaying: %3d%% of %d MB", 100*done/max(total, 1), total>>20+1)
		}
		defer fmt.Fprintf(w, "\r%40s\r", "")
	}
	return hook.Replay(options)
}

func printReplayed(w io.Writer, r *hook.Replayed) {
	colours := paletteFor(w)
	fmt.Fprintf(w, "%s in %s%s\n", colours.bold(quantity(r.Calls, "call")), quantity(r.Sessions, "agent session"), period(r.First, r.Last))
	for v, n := range [...]int{r.Allow, r.Ask, r.Deny} {
		fmt.Fprintf(w, "  %s %8d  %5.1f%%\n", verdictColumn(colours, capability.Verdict(v)), n, percent(n, max(r.Calls, 1)))
	}
	if stops := r.Ask + r.Deny; stops > 0 {
		fmt.Fprintf(w, "guard would have stopped 1 call in %.0f.\n\n%s\n", float64(r.Calls)/float64(stops), colours.bold("Stops by rule"))
	}
	for _, rule := range r.Rules {
		fmt.Fprintf(w, "  %s %8d  %s\n", verdictColumn(colours, rule.Verdict), rule.Calls, visible.Line(rule.Rule))
	}
	printPastCalls(w, "Most serious calls", r.Serious)
	if d := r.Draft; d != nil {
		printPastCalls(w, "Calls that the draft would change", d.Calls)
		fmt.Fprintf(w, "\nThe draft would make %s stricter and %d looser. Without it: %d allow, %d ask, %d deny.\n",
			quantity(d.Stricter, "call"), d.Looser, d.Current.Allow, d.Current.Ask, d.Current.Deny)
	}
	fmt.Fprintln(w)
	if r.Skipped > 0 {
		fmt.Fprintf(w, "Skipped %s that could not be read.\n", quantity(r.Skipped, "line"))
	}
	for _, fault := range r.Unreadable {
		fmt.Fprintln(w, "Not read:", visible.Line(fault))
	}
	fmt.Fprintln(w, "Judged against today's disk, not the disk as it was. Nothing was run or recorded.")
}

func printPastCalls(w io.Writer, heading string, calls []hook.PastCall) {
	colours := paletteFor(w)
	if len(calls) > 0 {
		fmt.Fprintf(w, "\n%s\n", colours.bold(heading))
	}
	for _, c := range calls {
		change := ""
		if c.Current != nil {
			change = " (now " + c.Current.String() + ")"
		}
		fmt.Fprintf(w, "  %s %.160s%s\n", verdictColumn(colours, c.Verdict), visible.Line(c.Call), change)
		fmt.Fprintf(w, "        %s [%s]\n", visible.Line(c.Message), visible.Line(c.Rule))
		fmt.Fprintf(w, "        %s\n", colours.dim(fmt.Sprintf("%s:%d%s", visible.Line(c.File), c.Line, period(c.Time, c.Time))))
	}
}

func verdictColumn(colours palette, v capability.Verdict) string {
	return colours.verdict(v, fmt.Sprintf("%-5s", v))
}

func period(first, last time.Time) string {
	from, to := first.Local().Format(time.DateOnly), last.Local().Format(time.DateOnly)
	switch {
	case first.IsZero():
		return ""
	case from == to:
		return ", on " + from
	}
	return ", from " + from + " to " + to
}
