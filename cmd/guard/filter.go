package main

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/slice"
	"guard/internal/when"
	"guard/ledger"
)

// addFilterFlags gives a command the flags that select entries.
func addFilterFlags(cmd *cobra.Command, f *ledger.Filter) {
	flags := cmd.Flags()
	flags.Func("verdict", "only calls with these `verdicts`, such as ask,deny", func(list string) error {
		for word := range strings.SplitSeq(list, ",") {
			var v capability.Verdict
			if err := v.UnmarshalText([]byte(word)); err != nil {
				return err
			}
			f.Verdicts = append(f.Verdicts, v)
		}
		return nil
	})
	flags.Func("rule", "only calls stopped by this `rule`, a family such as git, or a pattern such as '*.destroy'", func(rule string) error {
		f.Rule = rule
		if slices.ContainsFunc(capability.Rules(), func(r capability.Rule) bool { return strings.HasPrefix(r.ID, rule+".") }) {
			f.Rule += ".*"
		}
		return nil
	})
	flags.StringVar(&f.Session, "session", "", "only calls of the agent session whose `ID` begins so")
	flags.StringVar(&f.Text, "grep", "", "only calls that hold this `text`, in any letter case")
	addPlaceAndTimeFlags(cmd, f)

	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("verdict", cobra.FixedCompletions([]string{"allow", "ask", "deny"}, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("rule", completeRule)
}

func addPlaceAndTimeFlags(cmd *cobra.Command, f *ledger.Filter) {
	flags := cmd.Flags()
	flags.Func("host", "only calls from this `host`, such as claude or codex", func(name string) (err error) {
		f.Host, err = hook.HostNamed(name)
		return err
	})
	flags.Func("project", "only calls in the project that this `folder` belongs to", func(dir string) (err error) {
		f.Project, err = realPath(dir)
		return err
	})
	flags.Func("since", "only from this `time` on: 2h, 7d, today, 2026-01-31, ...", setTime(&f.Since))
	flags.Func("until", "only before this `time`", setTime(&f.Until))
	flags.Func("before", "the same as --until `time`", setTime(&f.Until))

	// These fail only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("project")
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions(hook.Hosts(), cobra.ShellCompDirectiveNoFileComp))
}

func setTime(t *time.Time) func(string) error {
	return func(text string) (err error) {
		*t, err = when.Time(text, time.Now())
		return err
	}
}

// realPath also accepts a path that does not exist, such as that of a project that is gone.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if resolved, linkErr := filepath.EvalSymlinks(path); linkErr == nil {
		return resolved, err
	}
	return path, err
}

func completeRule(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	offer := func(rule capability.Rule) cobra.Completion { return cobra.CompletionWithDesc(rule.ID, rule.Summary) }
	return slice.Map(capability.Rules(), offer), cobra.ShellCompDirectiveNoFileComp
}
