package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/internal/story"
	"guard/internal/visible"
	"guard/ledger"
)

// shownEntry is an entry with the entries around it.
type shownEntry struct {
	ledger.Entry
	Steps    []ledger.Entry `json:"steps,omitempty"`
	Feedback []ledger.Entry `json:"feedback,omitempty"`
	// Later holds what came of the call: secrets in its output, and an undo.
	Later []ledger.Entry `json:"later,omitempty"`

	told story.Told
}

func newShowCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Show one entry, and why its call was stopped",
		Long: `Shows an entry in full: the call, each finding with its trail, the earlier calls
that led to it, and any feedback. The ID "last" stands for the newest stop.`,
		Example: `  guard show k3f9x2
  guard show last --json`,
		ValidArgsFunction: completeID,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("show takes one ID from guard log, or the word last")
			}
			var shown shownEntry
			if err := readLedger(func(l *ledger.Ledger) error { return shown.load(l, args[0]) }); err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), shown)
			}
			_, err := io.WriteString(cmd.OutOrStdout(), shown.text(paletteFor(cmd.OutOrStdout())))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func (s *shownEntry) load(l *ledger.Ledger, id string) (err error) {
	if s.Entry, err = findEntry(l, id); err != nil {
		return err
	}
	if s.Steps, err = l.Steps(&s.Entry); err != nil {
		return err
	}
	grants, err := l.Grants()
	if err != nil {
		return err
	}
	s.told = story.Tell(&s.Entry, grants)
	return l.Each(ledger.Filter{About: s.ID, After: s.Seq, Folded: true}, func(e *ledger.Entry) error {
		if len(e.Secrets) > 0 || e.Kind == ledger.KindUndo {
			s.Later = append(s.Later, *e)
		} else {
			s.Feedback = append(s.Feedback, *e)
		}
		return nil
	})
}

func (s *shownEntry) text(colours palette) string {
	var w strings.Builder
	fmt.Fprintf(&w, "%s  %s\n", colours.bold(visible.Line(s.ID)), colours.verdict(s.Verdict, s.outcomeInFull()))
	if s.Call != "" {
		fmt.Fprintf(&w, "\n  %s\n", strings.ReplaceAll(visible.Lines(s.Call), "\n", "\n  "))
	}
	for _, f := range s.Findings {
		printFinding(&w, colours, &f)
	}
	if len(s.Steps) > 0 {
		printEntries(&w, colours, "Steps", append(s.Steps, s.Entry))
	}
	printEntries(&w, colours, "Feedback", s.Feedback)
	printEntries(&w, colours, "Later", s.Later)
	s.printDetails(&w, colours)
	if len(s.told.Notes)+len(s.told.Next) > 0 {
		w.WriteString("\n")
	}
	printTold(&w, "", s.told)
	return w.String()
}

func (s *shownEntry) outcomeInFull() string {
	switch {
	case s.Error:
		return "deny, because guard itself failed"
	case s.Delivered != s.Verdict:
		return fmt.Sprintf("%s, delivered as %s", s.Verdict, s.Delivered)
	}
	return visible.Line(s.Outcome())
}

func printFinding(w *strings.Builder, colours palette, f *capability.Finding) {
	fmt.Fprintf(w, "\n%s %s\n", visible.Line(f.Message), colours.verdict(f.Verdict, "["+visible.Line(f.Rule)+"]"))
	if len(f.Trail) > 0 {
		fmt.Fprintf(w, "  Via: %s\n", visible.Line(strings.Join(f.Trail, " → ")))
	}
	if f.Policy != "" {
		fmt.Fprintf(w, "  Set by: %s\n", visible.Line(f.Policy))
	}
	if f.Safer != "" {
		fmt.Fprintf(w, "  Safer: %s\n", visible.Line(f.Safer))
	}
}

func printEntries(w *strings.Builder, colours palette, title string, entries []ledger.Entry) {
	if len(entries) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for i := range entries {
		w.WriteString("  ")
		_ = printLogLine(w, colours, &entries[i]) // A Builder never fails.
	}
}

func (s *shownEntry) printDetails(w *strings.Builder, colours palette) {
	detail := func(label, value string) {
		if value != "" {
			fmt.Fprintf(w, "%s %s\n", colours.dim(fmt.Sprintf("%-10s", label)), visible.Line(value))
		}
	}
	w.WriteString("\n")
	detail("Time", s.Time.Local().Format("2006-01-02 15:04:05 MST"))
	detail("About", s.About)
	detail("Host", s.Host)
	detail("Tool", s.Tool)
	detail("Session", s.Session)
	detail("Project", s.Project)
	detail("Directory", s.Dir)
	detail("Policy", s.Policy)
	if s.Review != nil {
		for i, line := range s.Review.Lines() {
			detail([]string{"Review", ""}[min(i, 1)], line)
		}
	}
	detail("Skimmed", strings.Join(s.Skimmed, ", "))
	detail("Unread", strings.Join(s.Unread, ", "))
	if s.Latency > 0 {
		detail("Judged in", milliseconds(s.Latency))
	}
	detail("Anchor", s.Anchor)
	detail("Hash", s.Hash)
}
