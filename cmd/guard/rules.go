package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/internal/hint"
)

func newRulesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "rules [ID]",
		Short: "List the built-in rules",
		Long: `Lists every built-in rule with its default verdict and an example. A policy can change
the verdict of any rule that is not fixed, and only tighten one that is opt-in.
guard policy shows what is in force.

With a rule's ID, or a family such as git, it shows only that, with the safer way.`,
		Example: `  guard rules
  guard rules git.discard
  guard rules --json | jq -r 'select(.verdict == "deny") | .id'`,
		ValidArgsFunction: completeRule,
		RunE: func(cmd *cobra.Command, args []string) error {
			w := cmd.OutOrStdout()
			rules, err := rulesNamed(args)
			for i := 0; i < len(rules) && err == nil; i++ {
				if asJSON {
					err = printJSON(w, rules[i])
				} else {
					_, err = fmt.Fprint(w, formatRule(paletteFor(w), rules[i], len(args) > 0))
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line")
	return cmd
}

// rulesNamed takes an ID as a stop shows it, in brackets too.
func rulesNamed(args []string) ([]capability.Rule, error) {
	if len(args) == 0 {
		return capability.Rules(), nil
	}
	id := strings.ToLower(strings.Trim(args[0], "[]"))
	rules := slices.DeleteFunc(capability.Rules(), func(r capability.Rule) bool { return !strings.HasPrefix(r.ID+".", id+".") })
	if len(args) > 1 || len(rules) == 0 {
		return nil, usageError{hint.New(fmt.Sprintf("no built-in rule has the ID %q", strings.Join(args, " ")),
			"guard rules lists them, and guard policy lists the rules of your own.")}
	}
	return rules, nil
}

func formatRule(colours palette, rule capability.Rule, inFull bool) string {
	verdict := colours.verdict(rule.Verdict, rule.Verdict.String())
	if rule.Fixed {
		verdict += ", fixed"
	} else if rule.OptIn {
		verdict += ", opt-in"
	}
	text := fmt.Sprintf("%s (%s)\n  %s\n  %s\n", colours.bold(rule.ID), verdict, rule.Summary, colours.dim("Example: "+rule.Example))
	if inFull && rule.Safer != "" {
		text += "  Safer: " + rule.Safer + "\n"
	}
	if inFull {
		text += "  Its stops: guard log --rule " + rule.ID + "\n"
	}
	return text
}
