package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/visible"
	"guard/internal/when"
)

func newFeedbackCommand() *cobra.Command {
	var feedback hook.Feedback
	var duration string
	cmd := &cobra.Command{
		Use:   "feedback ID legit|bad",
		Short: "Let a stopped call through, or stop a call from now on",
		Long: `legit lets the same call through, in the same project and directory and with the same
findings, for 24 hours. A deny is lifted for one use only. A failure of guard, a call that
would weaken guard, and what your organisation denies are never lifted.

bad denies that call in its project from now on.

The ID is in the stop's message and in guard log; last stands for the newest stop.
Run this in your own terminal: it refuses to run in an agent's shell.`,
		Example: `  guard feedback k3f9x2 legit
  guard feedback last legit --once
  guard feedback last legit --for 7d
  guard feedback last legit --always
  guard feedback last legit --not-secret
  guard feedback k3f9x2 bad`,
		ValidArgsFunction: completeFeedback,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if feedback.Bad, err = saysBad(args, feedback); err != nil {
				return err
			}
			if cmd.Flags().Changed("for") {
				if feedback.For, err = parseLifetime(duration); err != nil {
					return usagef("--for: %w", err)
				}
			}
			outcome, err := feedback.Give(args[0])
			if err == nil {
				printOutcome(cmd.OutOrStdout(), &outcome)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&feedback.Once, "once", false, "let the call through one time")
	flags.StringVar(&duration, "for", "", "how long it holds: a `duration` such as 30m, 2h or 7d")
	flags.BoolVar(&feedback.Always, "always", false, "allow this rule and target in any call, in this project and its worktrees")
	flags.BoolVar(&feedback.NotSecret, "not-secret", false, "declare that the file or variable holds no secret")
	return cmd
}

// saysBad reads the word after the ID, and checks that the flags go with it.
func saysBad(args []string, f hook.Feedback) (bool, error) {
	if len(args) != 2 {
		return false, usagef("feedback takes an ID and a word: guard feedback k3f9x2 legit")
	}
	bad := strings.EqualFold(args[1], "bad")
	lasts := f.Always || f.NotSecret
	switch {
	case !bad && !strings.EqualFold(args[1], "legit"):
		return false, usagef("after the ID comes legit or bad, not %q", args[1])
	case bad && (f.Once || lasts):
		return false, usagef("--once, --always and --not-secret go with legit, not with bad")
	case f.Once && lasts:
		return false, usagef("--once cannot go with --always or --not-secret, which last")
	}
	return bad, nil
}

func parseLifetime(text string) (time.Duration, error) {
	lifetime, err := when.Duration(text)
	if err != nil || lifetime == 0 {
		return 0, fmt.Errorf("%q is no duration; write one such as 30m, 2h or 7d", text)
	}
	return lifetime, nil
}

func completeFeedback(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 1 {
		return []cobra.Completion{"legit", "bad"}, cobra.ShellCompDirectiveNoFileComp
	}
	return completeID(cmd, args, typed)
}

func printOutcome(w io.Writer, o *hook.Outcome) {
	colours, call := paletteFor(w), &o.Call
	fmt.Fprintf(w, "%s  %s  %s\n", colours.bold(call.ID), colours.verdict(call.Verdict, call.Verdict.String()), visible.Line(call.Call))
	fmt.Fprintf(w, "  in %s\n", visible.Line(call.Dir))
	for _, f := range call.Findings {
		fmt.Fprintf(w, "  %s [%s]\n", visible.Line(f.Message), visible.Line(f.Rule))
	}
	fmt.Fprintln(w)
	for i := range o.Grants {
		fmt.Fprintln(w, describeGrant(&o.Grants[i]))
	}
	if o.Refusal != "" {
		fmt.Fprintf(w, "%s this call is also marked as bad, and stays denied until: guard revoke %s\n", colours.yellow("Note:"), o.Refusal)
	}
	fmt.Fprintln(w, colours.dim("To undo this: guard revoke "+o.Grants[0].ID))
}
