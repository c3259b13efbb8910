package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"guard/internal/hint"
	"guard/internal/slice"
	"guard/internal/story"
	"guard/internal/visible"
	"guard/ledger"
)

type sessionsOptions struct {
	filter ledger.Filter
	asJSON bool
}

func newSessionsCommand() *cobra.Command {
	var o sessionsOptions
	cmd := &cobra.Command{
		Use:   "sessions [ID|last]",
		Short: "List agent sessions, or tell what happened in one",
		Long: `Lists agent sessions with their project, time, calls, stops and saves, the newest last.

With an ID, its beginning, or the word last, it tells that session's story: what was stopped,
approved, saved and masked, each with the command that acts on it.`,
		Example: `  guard sessions --since 7d
  guard sessions last
  guard sessions last --project . --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.filter.Limit < 0 {
				return usagef("--limit cannot be negative; 0 shows all sessions")
			}
			return readLedger(func(l *ledger.Ledger) error {
				if len(args) == 1 {
					return o.tell(cmd.OutOrStdout(), l, args[0])
				}
				return o.list(cmd, l)
			})
		},
	}
	addPlaceAndTimeFlags(cmd, &o.filter)
	cmd.Flags().IntVarP(&o.filter.Limit, "limit", "n", 50, "list the newest `N` sessions; 0 lists all")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print one JSON object a line")
	return cmd
}

const minutes = "2006-01-02 15:04"

func (o *sessionsOptions) list(cmd *cobra.Command, l *ledger.Ledger) error {
	sessions, err := l.Sessions(o.filter)
	switch {
	case err != nil:
		return err
	case o.asJSON:
		return printJSONLines(cmd.OutOrStdout(), sessions)
	case len(sessions) == 0:
		_, err = fmt.Fprintln(cmd.ErrOrStderr(), nothingFound(&o.filter))
		return err
	}
	table := newTable(cmd.OutOrStdout())
	fmt.Fprintln(table, "session\tproject\tfrom\tto\tcalls\tstops\tsaves")
	for _, s := range sessions {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%d\t%d\n", visible.Line(s.Session), projectName(s.Project),
			s.First.Local().Format(minutes), s.Last.Local().Format(minutes), s.Calls, s.Stops, s.Saves)
	}
	return table.Flush()
}

// find takes the beginning of an ID, unless that is a whole one.
func (o *sessionsOptions) find(l *ledger.Ledger, id string) (ledger.Session, error) {
	const next = "List them with: guard sessions"
	f := o.filter
	if f.Session, f.Limit = id, 0; strings.EqualFold(id, ledger.Last) {
		f.Session, f.Limit = "", 1
	}
	found, err := l.Sessions(f)
	isWhole := func(s ledger.Session) bool { return s.Session == id || s.Session == id+"@"+s.Host }
	found = slice.Or(slice.Filter(found, isWhole), found...)
	switch {
	case err != nil:
		return ledger.Session{}, err
	case len(found) == 0:
		return ledger.Session{}, hint.New(fmt.Sprintf("no agent session matches %q", id), next)
	case len(found) > 1:
		return ledger.Session{}, hint.New(fmt.Sprintf("%d agent sessions begin with %q; give more of the ID", len(found), id), next)
	}
	return found[0], nil
}

// event is one entry of a session's story.
type event struct {
	ledger.Entry
	story.Told
}

func (o *sessionsOptions) tell(w io.Writer, l *ledger.Ledger, id string) error {
	session, err := o.find(l, id)
	if err != nil {
		return err
	}
	grants, err := l.Grants()
	if err != nil {
		return err
	}
	f, events := o.filter, []event{}
	f.Session, f.Limit = session.Session, 0
	err = l.Each(f, func(e *ledger.Entry) error {
		if e.Session == session.Session && story.Notable(e) {
			events = append(events, event{*e, story.Tell(e, grants)})
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case o.asJSON:
		return printJSON(w, struct {
			ledger.Session
			Events []event `json:"events"`
		}{session, events})
	}
	printStory(w, &session, events)
	return nil
}

func printStory(w io.Writer, s *ledger.Session, events []event) {
	colours := paletteFor(w)
	fmt.Fprintf(w, "%s in %s\n%s to %s: %s, %s, %s\n", colours.bold(visible.Line(s.Session)),
		visible.Line(cmp.Or(s.Project, "no project")), s.First.Local().Format(minutes), s.Last.Local().Format(minutes),
		quantity(s.Calls, "call"), quantity(s.Stops, "stop"), quantity(s.Saves, "save"))
	if len(events) == 0 {
		fmt.Fprintln(w, "\nNothing was stopped, saved or masked.")
	}
	for _, e := range events {
		fmt.Fprintf(w, "\n%s  %s  %s  %s\n", colours.dim(e.Time.Local().Format("15:04")), colours.bold(visible.Line(e.ID)),
			colours.verdict(e.Verdict, visible.Line(e.Word)), headline(&e.Entry, callWidth))
		for _, f := range e.Findings {
			fmt.Fprintf(w, "  %s [%s]\n", visible.Line(f.Message), visible.Line(f.Rule))
		}
		printTold(w, "  ", e.Told)
	}
}

func printTold(w io.Writer, indent string, told story.Told) {
	for _, note := range told.Notes {
		fmt.Fprintf(w, "%s%s\n", indent, visible.Line(note))
	}
	for _, action := range told.Next {
		fmt.Fprintf(w, "%s%s: %s\n", indent, action.Purpose, visible.Line(action.Command))
	}
}
