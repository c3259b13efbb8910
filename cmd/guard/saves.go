package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/fspath"
	"guard/internal/saves"
	"guard/internal/slice"
	"guard/internal/undo"
	"guard/internal/visible"
	"guard/ledger"
)

// listedSave is one line of guard saves --json.
type listedSave struct {
	ID      string     `json:"id"`
	Kind    saves.Kind `json:"kind"`
	Time    time.Time  `json:"time"`
	Project string     `json:"project,omitempty"`
	Call    string     `json:"call,omitempty"`
	Paths   []string   `json:"paths"`
	Git     []string   `json:"git,omitempty"`
	Bytes   int64      `json:"bytes"`
	Error   string     `json:"error,omitempty"`

	names []string
}

func newSavesCommand() *cobra.Command {
	return listing(listSaves, printSaves, &cobra.Command{
		Use:   "saves [PATH]",
		Short: "List the copies that guard undo can give back",
		Long: `Lists, oldest first, what guard saved before a call, in a checkpoint, or before an undo.
With a path, it lists the saves that hold that file, or files in that folder.`,
		Example: `  guard saves
  guard saves notes/draft.md`,
	})
}

func openKeeper() (*undo.Keeper, error) {
	policies, _ := hook.LoadPolicies("") // An invalid policy must not keep anyone from their work.
	return undo.Open(policies.Undo())
}

func requestFor(k *undo.Keeper, paths []string) saves.Request {
	return saves.Request{Paths: slice.Map(paths, k.Path)}
}

func listSaves(paths []string) (listed []listedSave, err error) {
	if len(paths) > 1 {
		return nil, usagef("saves takes at most one path")
	}
	k, err := openKeeper()
	if err != nil {
		return nil, err
	}
	all, err := k.List()
	request, calls := requestFor(k, paths), k.Calls(all)
	for _, save := range all {
		l := listedSave{ID: save.ID, Kind: save.Kind, Time: save.Time.UTC(), Project: save.Project, Call: calls[save.ID], Paths: []string{}}
		for _, t := range request.Selected(save) {
			switch {
			case t.Beside:
				continue
			case t.OnDisk():
				l.Paths = append(l.Paths, fspath.Native(t.Path))
			default:
				l.Git = append(l.Git, k.Name(t))
			}
			l.names, l.Bytes = append(l.names, k.Name(t)), l.Bytes+t.Size
		}
		if save.Err != nil && len(paths) == 0 {
			l.Error, l.names = save.Err.Error(), []string{"(cannot be read)"}
		}
		slices.Sort(l.Paths)
		if slices.Sort(l.names); l.names != nil {
			listed = append(listed, l)
		}
	}
	return listed, err
}

func printSaves(w io.Writer, listed []listedSave) {
	if len(listed) == 0 {
		fmt.Fprintln(w, "Nothing is saved. guard saves a file just before a call would destroy what git cannot give back.")
		return
	}
	const callWidth = 50
	table := newTable(w)
	for _, l := range listed {
		what := l.names[0]
		if len(l.names) > 1 {
			what += fmt.Sprintf(" and %d more", len(l.names)-1)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s (%s)\n", l.Time.Local().Format(time.DateTime), visible.Line(l.ID),
			headline(&ledger.Entry{Call: cmp.Or(l.Call, string(l.Kind))}, callWidth), visible.Line(what), quantity(l.Bytes, "byte"))
	}
	fmt.Fprintln(table, "\nTo get one back: guard undo ID [PATH...]")
	_ = table.Flush() // As with any other line, nobody is left to tell.
}
