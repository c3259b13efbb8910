package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"guard/hook"
	"guard/internal/hint"
	"guard/internal/limit"
	"guard/internal/saves"
	"guard/internal/undo"
	"guard/internal/visible"
)

type undoFlags struct {
	force, diff bool
	to          string
}

func newUndoCommand() *cobra.Command {
	var flags undoFlags
	cmd := &cobra.Command{
		Use:   "undo ID [PATH...]",
		Short: "Give back what a call destroyed",
		Long: `Restores a save byte for byte. The ID is a call's or a checkpoint's, or "last" for the newest
save that is no checkpoint. Undo never deletes, and first saves what it replaces, so guard undo last
takes it back. A file with later work in it is left alone, and then the exit code is 1.`,
		Example: `  guard undo last
  guard undo k3f9x2 notes/draft.md --diff`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return usagef("undo takes an ID from guard saves, or the word last")
			case flags.diff && flags.to != "":
				return usagef("--diff and --to exclude each other")
			case flags != undoFlags{}:
				if err := hook.RequirePerson("undo with a flag"); err != nil {
					return err
				}
			}
			return runUndo(cmd.OutOrStdout(), args[0], args[1:], flags)
		},
	}
	cmd.Flags().BoolVar(&flags.force, "force", false, "also replace files with later work in them")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "show what would change, and change nothing")
	cmd.Flags().StringVar(&flags.to, "to", "", "write the files below this `folder` instead")
	return cmd
}

func runUndo(w io.Writer, id string, paths []string, flags undoFlags) error {
	k, err := openKeeper()
	if err != nil {
		return err
	}
	save, err := k.Find(id)
	if err != nil {
		return err
	}
	for i, p := range requestFor(k, paths).Paths {
		if one := (saves.Request{Paths: []string{p}}); len(one.Selected(save)) == 0 {
			return hint.With(fmt.Errorf("the save %s does not hold %s", save.ID, paths[i]), "See which do with: guard saves PATH")
		}
	}
	request := requestFor(k, paths)
	request.Force, request.Veto = flags.force, weakensGuard
	var results []saves.Result
	var replaced *saves.Save
	switch {
	case flags.diff:
		return printDiffs(w, k, request.Selected(save))
	case flags.to != "":
		results, err = k.ExtractTo(flags.to, save, request.Selected(save))
	default:
		results, replaced, err = k.Restore(save, request)
	}
	incomplete := printResults(w, k, save, results)
	if replaced != nil {
		fmt.Fprintf(w, "To take this back: guard undo %s\n", replaced.ID)
	}
	return cmp.Or(err, incomplete)
}

// weakensGuard keeps an agent from bringing back settings or a policy that it could not write itself.
func weakensGuard(p string, content []byte) error {
	if !strings.Contains(p, "/.") && !strings.Contains(strings.ToLower(p), "opencode") && !strings.Contains(p, "guard") {
		return nil
	}
	text, err := syntax.Quote(string(content[:min(len(content), limit.FileBytes)]), syntax.LangBash)
	if err != nil {
		text = `"$CONTENT"`
	}
	file, _ := syntax.Quote(p, syntax.LangBash) // A path holds no NUL.
	for _, f := range hook.Check("printf %s "+text+" > "+file, path.Dir(p)).Findings {
		if strings.HasPrefix(f.Rule, "self.") {
			return errors.New("guard's protection depends on it")
		}
	}
	return nil
}

func printDiffs(w io.Writer, k *undo.Keeper, things []*saves.Thing) (err error) {
	for _, t := range things {
		diff, diffErr := k.Diff(t)
		_, writeErr := io.WriteString(w, visible.Lines(diff))
		err = errors.Join(err, diffErr, writeErr)
	}
	return err
}

// printResults returns an error unless all is back.
func printResults(w io.Writer, k *undo.Keeper, save *saves.Save, results []saves.Result) error {
	counts := map[saves.Outcome]int{}
	for _, r := range results {
		if counts[r.Outcome]++; r.Why != nil {
			fmt.Fprintf(w, "%-10s  %s: %s\n", r.Outcome, visible.Line(k.Name(r.Thing)), visible.Line(r.Why.Error()))
		} else if r.Outcome == saves.Restored || !r.Beside {
			fmt.Fprintf(w, "%-10s  %s\n", r.Outcome, visible.Line(k.Name(r.Thing)))
		}
	}
	switch {
	case counts[saves.Failed] > 0:
		return hint.New(quantity(counts[saves.Failed], "thing")+" could not be restored", "For other saves of a file, run: guard saves PATH")
	case counts[saves.LeftAlone] > 0:
		return hint.New(quantity(counts[saves.LeftAlone], "thing")+" left alone",
			fmt.Sprintf("In their own terminal, the user can compare with guard undo %[1]s --diff, and replace with guard undo %[1]s --force", save.ID))
	}
	return nil
}
