package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/hint"
	"guard/internal/visible"
)

func newPolicyCommand() *cobra.Command {
	var asJSON bool
	var draft string
	cmd := &cobra.Command{
		Use:   "policy",
		Short: "Show the merged policy, and where each line came from",
		Long: `Merges the organisation's, your own and the projects' policy files that hold in this folder,
and shows each line with its file and line number. Lines that would loosen more than their
file may are shown as ignored. An invalid file is an error here, as it is a denial in the hook.`,
		Example: `  guard policy
  guard policy --policy draft.toml
  guard policy init`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			policies, err := hook.LoadPolicies(draft)
			switch {
			case err != nil:
				if _, next := hint.Split(err); draft == "" && next == "" {
					err = hint.With(err, "Until that is mended, guard denies every call that this policy covers.")
				}
				return err
			case asJSON:
				err = printJSON(cmd.OutOrStdout(), policyObject(&policies))
			default:
				err = printPolicy(cmd.OutOrStdout(), &policies)
			}
			return cmp.Or(err, errors.Join(policies.Mistakes()...))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().StringVar(&draft, "policy", "", "read this `file` in place of your own policy")
	cmd.AddCommand(newPolicyInitCommand())
	return cmd
}

func newPolicyInitCommand() *cobra.Command {
	var forProject bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a commented policy file to start from",
		Long:  "Writes your own policy file, or this project's, with every setting commented out. It never replaces a file.",
		Example: `  guard policy init
  guard policy init --project`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			path, err := hook.InitPolicy(forProject)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s\nEdit it, then check it with: guard policy\n", visible.Line(path))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&forProject, "project", false, "write .guard.toml at the top of this project")
	return cmd
}

func policyObject(p *hook.Policies) any {
	return struct {
		Hash  string                  `json:"hash"`
		Files []capability.PolicyFile `json:"files"`
		Lines []capability.PolicyLine `json:"lines"`
	}{p.Hash(), slices.DeleteFunc(p.Files, func(f capability.PolicyFile) bool { return f.Text == nil }), p.Lines()}
}

func printPolicy(w io.Writer, p *hook.Policies) error {
	colours := paletteFor(w)
	table := newTable(w)
	fmt.Fprintln(table, colours.bold("Files"))
	for _, file := range p.Files {
		state := ""
		if file.Text == nil {
			state = colours.dim(" (none)")
		}
		fmt.Fprintf(table, "  %s\t%s%s\n", file.Layer, visible.Line(file.Path), state)
	}
	for _, section := range [...]struct{ key, title string }{
		{"hosts", "Attested hosts"}, {"protect", "Protected paths"}, {"secrets", "Secret files"},
		{"production", "Production"}, {"sandbox", "Sandboxes"}, {"verdicts", "Verdicts"}, {"rule", "Rules"},
		{"law", "Laws"}, {"review", "Reviewer"}, {"option", "Options"},
	} {
		inForce := slices.DeleteFunc(p.Lines(), func(l capability.PolicyLine) bool { return l.Key != section.key || l.Ignored != "" })
		printPolicyLines(table, colours, section.title, inForce)
	}
	printPolicyLines(table, colours, "Ignored", p.Ignored())
	if p.Hash() == "" {
		fmt.Fprintln(table, "\nThe defaults hold, as guard rules lists them. To change them, start with: guard policy init")
	} else {
		fmt.Fprintf(table, "\nFor the rest the defaults hold, as guard rules lists them. Policy hash: %s\n", p.Hash())
	}
	return table.Flush()
}

func printPolicyLines(w io.Writer, colours palette, title string, lines []capability.PolicyLine) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "\n%s\n", colours.bold(title))
	}
	for i := range lines {
		line := &lines[i]
		note := cmp.Or(line.Ignored, line.Reason, line.Rule)
		if line.Trusted && line.Ignored == "" {
			note = strings.TrimSuffix("trusted; "+note, "; ")
		}
		if line.Overridden {
			note = "overridden below"
		}
		if note != "" {
			note = "  (" + note + ")"
		}
		fmt.Fprintf(w, "  %s\t%s%s\n", visible.Line(policyStatement(line)), colours.dim(visible.Line(line.Source())), visible.Line(note))
	}
}

func policyStatement(l *capability.PolicyLine) string {
	switch {
	case l.Severity != "":
		return strings.TrimSuffix(fmt.Sprintf("%s = %s: paths %s", l.Value, l.Severity, l.Path), ": paths ")
	case l.SetTo != "":
		return l.Value + " = " + l.SetTo
	case l.Verdict == nil && (l.Ignored != "" || l.Trusted):
		return l.Key + ": " + l.Value
	case l.Verdict == nil:
		return l.Value
	case l.Command != "":
		return fmt.Sprintf("%s = %s: command %s", l.Value, l.Verdict, l.Command)
	case l.Tool != "":
		return fmt.Sprintf("%s = %s: tool %s", l.Value, l.Verdict, l.Tool)
	case l.Effect != "":
		return strings.TrimSuffix(fmt.Sprintf("%s = %s: effect %s, target %s", l.Value, l.Verdict, l.Effect, l.Target), ", target ")
	case l.Existing:
		plain := *l
		plain.Existing = false
		return policyStatement(&plain) + ", existing files"
	case l.Content != "":
		return fmt.Sprintf("%s = %s: path %s, content %s", l.Value, l.Verdict, l.Path, l.Content)
	case l.Path != "":
		return fmt.Sprintf("%s = %s: path %s", l.Value, l.Verdict, l.Path)
	}
	return fmt.Sprintf("%s = %s", l.Value, l.Verdict)
}
