package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/internal/hint"
	"guard/internal/home"
	"guard/internal/visible"
	"guard/ledger"
)

func databasePath() (string, error) {
	folders, err := home.Find(home.Folders{})
	return folders.Database(), err
}

// readLedger runs read on the user's ledger, which it neither changes nor creates.
func readLedger(read func(*ledger.Ledger) error) error {
	path, err := databasePath()
	if err != nil {
		return err
	}
	l, err := ledger.OpenReadOnly(path)
	if err != nil {
		return err
	}
	defer l.Close()
	return read(l)
}

// fromLedger lists what a function reads there.
func fromLedger[T any](read func(*ledger.Ledger) ([]T, error)) func([]string) ([]T, error) {
	return func([]string) (items []T, err error) {
		err = readLedger(func(l *ledger.Ledger) error {
			items, err = read(l)
			return err
		})
		return items, err
	}
}

func findEntry(l *ledger.Ledger, id string) (ledger.Entry, error) {
	const next = "List the entries with: guard log"
	e, err := l.Entry(id)
	switch {
	case !errors.Is(err, ledger.ErrNotFound):
		return e, err
	case strings.EqualFold(id, ledger.Last):
		return e, hint.New("guard has not stopped any call yet", next)
	}
	return e, hint.With(fmt.Errorf("no entry has the ID %q", id), next)
}

// completeID offers the newest stops, and after them the newest other entries, as a first argument.
func completeID(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	const offered = 30
	var ids []cobra.Completion
	offer := func(id, description string) {
		if c := cobra.CompletionWithDesc(id, description); len(args) == 0 && strings.HasPrefix(id, typed) && !slices.Contains(ids, c) {
			ids = append(ids, c)
		}
	}
	offer(ledger.Last, "the newest stop")
	// A completion has nowhere to show an error.
	_ = readLedger(func(l *ledger.Ledger) error {
		for _, f := range []ledger.Filter{ledger.Stops(), {}} {
			f.Limit = offered
			entries, err := l.Entries(f)
			if err != nil {
				return err
			}
			for _, e := range slices.Backward(entries) {
				offer(e.ID, e.Outcome()+": "+headline(&e, 60))
			}
		}
		return nil
	})
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// headline fits an entry's call on one line. A failure without a call shows its cause.
func headline(e *ledger.Entry, width int) string {
	text := strings.TrimSpace(e.Call)
	if text == "" && len(e.Findings) > 0 {
		text = e.Findings[0].Message
	}
	line := []rune(visible.Line(text))
	if len(line) > width {
		return string(line[:width-1]) + "…"
	}
	return string(line)
}
