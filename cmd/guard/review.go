package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/hint"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/internal/review"
	"guard/internal/visible"
	"guard/ledger"
)

func newReviewCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "review [-]",
		Short: "Hold uncommitted changes, or a diff, against the laws",
		Long: `Has your reviewer judge a unified diff on stdin or, without one, the uncommitted changes
and new files. With "-", an empty stdin means that nothing changed. Only files that a law
covers are sent. Progress goes to stderr, and nothing goes into the ledger.

Exits with 2 for a veto, 1 if the review failed or a covered file could not be sent, and else 0.`,
		Example: `  guard review
  git diff origin/main... | guard review -`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			onlyStdin := slices.Equal(args, []string{"-"})
			if len(args) > 0 && !onlyStdin {
				return usagef("review takes a diff only on stdin: guard review < FILE")
			}
			diff, err := readDiff(onlyStdin)
			var tried hook.Tried
			if err == nil && (diff != "" || !onlyStdin) {
				tried, err = hook.Trial{Diff: diff, Progress: func(stage string, files []string) {
					fmt.Fprintf(cmd.ErrOrStderr(), "Reviewing %s: %s ...\n", visible.Line(someFiles(files)), stage)
				}}.Run()
			}
			if err != nil {
				return withPrinted(err)
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), triedObject(&tried))
			} else {
				printTried(cmd.OutOrStdout(), &tried)
			}
			return errors.Join(err, trialExit(&tried))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func readDiff(evenFromTerminal bool) (string, error) {
	if isTerminal(os.Stdin) && !evenFromTerminal {
		return "", nil
	}
	diff, err := io.ReadAll(io.LimitReader(os.Stdin, limit.PayloadBytes+1))
	switch {
	case len(diff) > limit.PayloadBytes:
		return "", hint.New(fmt.Sprintf("the diff is larger than %d bytes", limit.PayloadBytes), "Review it in parts.")
	case strings.TrimSpace(review.Text(string(diff))) == "":
		return "", err
	}
	return string(diff), err
}

func someFiles(files []string) string {
	if len(files) == 1 {
		return files[0]
	}
	return quantity(len(files), "file")
}

// withPrinted adds the reviewer's own account of its failure, which the hook keeps from the agent and the ledger.
func withPrinted(err error) error {
	failure, ok := errors.AsType[*review.Error](err)
	if !ok {
		return err
	}
	err = fmt.Errorf("%w [%s]", err, capability.RuleError)
	if printed := strings.TrimSpace(failure.Printed); printed != "" {
		return hint.With(err, "It printed: "+redact.Brief(printed))
	}
	return err
}

func trialExit(t *hook.Tried) error {
	switch {
	case slices.ContainsFunc(t.Breaches, func(f capability.Finding) bool { return f.Verdict == capability.Deny }):
		return exitError(capability.Deny)
	case len(t.Unsent) > 0:
		return exitError(exitFailure)
	}
	return nil
}

func severityOf(f *capability.Finding) string {
	return (&capability.Law{Verdict: f.Verdict}).Severity()
}

func triedObject(t *hook.Tried) any {
	type breach struct {
		capability.Finding
		Severity string   `json:"severity"`
		Evidence []string `json:"evidence"`
	}
	breaches := []breach{}
	for _, f := range t.Breaches {
		breaches = append(breaches, breach{f, severityOf(&f), f.Evidence})
	}
	return struct {
		Files    []string             `json:"files,omitempty"`
		Breaches []breach             `json:"breaches"`
		Unsent   []capability.Finding `json:"unsent,omitempty"`
		Reviews  []*ledger.Review     `json:"reviews,omitempty"`
	}{t.Files, breaches, t.Unsent, t.Reviews}
}

func printTried(w io.Writer, t *hook.Tried) {
	colours := paletteFor(w)
	show := func(label string, f *capability.Finding) {
		fmt.Fprintf(w, "%s: %s [%s]\n", colours.verdict(f.Verdict, label), visible.Line(f.Message), visible.Line(f.Rule))
		for _, line := range f.Evidence {
			fmt.Fprintf(w, "  %s\n", visible.Line(line))
		}
	}
	for _, f := range t.Breaches {
		show(severityOf(&f), &f)
	}
	for _, f := range t.Unsent {
		if show("not reviewed", &f); f.Safer != "" {
			fmt.Fprintf(w, "  Safer: %s\n", f.Safer)
		}
	}
	var sums ledger.ReviewStats
	for _, r := range t.Reviews {
		sums.Count(r)
	}
	switch {
	case t.Files != nil && sums.Calls == 0:
		fmt.Fprintf(w, "Reviewed %s, from the cache: %s.\n", quantity(len(t.Files), "file"), quantity(len(t.Breaches), "objection"))
	case t.Files != nil:
		fmt.Fprintf(w, "Reviewed %s: %s; %s.\n", quantity(len(t.Files), "file"), quantity(len(t.Breaches), "objection"), sums.Words())
	case t.Unsent == nil:
		fmt.Fprintln(w, "Nothing to review: no law covers a changed file.")
	}
}
