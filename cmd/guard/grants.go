package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/visible"
	"guard/ledger"
)

func newGrantsCommand() *cobra.Command {
	return listing(fromLedger((*ledger.Ledger).Grants), printGrants, &cobra.Command{
		Use:   "grants",
		Short: "List what your feedback and approvals let through or stop",
		Long:  "Lists the grants in force in all projects, oldest first. guard revoke ends one.",
		Example: `  guard grants
  guard grants --json`,
		Args: cobra.NoArgs,
	})
}

func newRevokeCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "revoke ID|--all",
		Short: "End a grant",
		Long: `Ends what one guard feedback, or one approval at a prompt, granted or refused. The ID is the
grant's, from guard grants, or that of the call that it was about; last stands for the newest stop.`,
		Example: `  guard revoke 7hq2mc
  guard revoke --all`,
		ValidArgsFunction: completeGrantID,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var ended []capability.Grant
			switch {
			case all && len(args) == 0:
				ended, err = hook.RevokeAll()
			case !all && len(args) == 1:
				ended, err = hook.Revoke(args[0])
			default:
				return usagef("revoke takes one ID, or --all; guard grants lists them")
			}
			if len(ended) > 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "Revoked:")
			}
			if err == nil {
				printGrants(cmd.OutOrStdout(), ended)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "end every grant and refusal, in all projects")
	return cmd
}

func completeGrantID(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	grants, _ := fromLedger((*ledger.Ledger).Grants)(nil) // A completion has nowhere to report an error.
	for i, g := range grants {
		if len(args) == 0 && (i == 0 || g.ID != grants[i-1].ID) {
			ids = append(ids, cobra.CompletionWithDesc(g.ID, visible.Line(g.Call)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

func printGrants(w io.Writer, grants []capability.Grant) {
	if len(grants) == 0 {
		fmt.Fprintln(w, "No grants are in force. guard feedback makes them.")
	}
	colours := paletteFor(w)
	for i := range grants {
		g := &grants[i]
		if i == 0 || g.ID != grants[i-1].ID {
			fmt.Fprintf(w, "%s  %s\n", colours.bold(g.ID), visible.Line(g.Call))
			fmt.Fprintf(w, "  %s\n", colours.dim("about "+g.About+", in "+visible.Line(g.Repository)))
		}
		fmt.Fprintf(w, "  %s\n", describeGrant(g))
	}
}

// describeGrant says in one sentence what a grant does, and for how long.
func describeGrant(g *capability.Grant) string {
	until := "until revoked"
	if !g.Expires.IsZero() {
		until = "until " + g.Expires.Local().Format("2006-01-02 15:04 MST")
	}
	var text string
	switch {
	case g.Kind == capability.Refuse:
		text = "Refused: this call, anywhere in the project, " + until
	case g.Kind == capability.Attest:
		text = "Attested: sends to " + g.Subject + ", for that agent session"
	case g.Kind == capability.Approve:
		text = "Approved: " + g.Covers() + ", for that agent session"
	case g.Kind == capability.Clear:
		text = "Cleared: " + g.Subject + " is not a secret in this project, " + until
	case g.Once:
		text = "Granted: this call once (" + namedFindings(g.Findings) + "), " + until
	case g.Fingerprint != "":
		text = "Granted: this call (" + namedFindings(g.Findings) + "), " + until
	default:
		text = "Granted: " + namedFindings(g.Findings) + ", in any call in this project and its worktrees, " + until
	}
	return visible.Line(text) + "."
}

func namedFindings(findings []capability.Finding) string {
	const shown = 3
	var names []string
	for _, f := range findings[:min(len(findings), shown)] {
		name := f.Rule + " on " + strings.TrimSpace(f.Target)
		if parts := strings.Join(f.Parts, " "); parts != "" && parts != f.Target {
			name += " [" + parts + "]"
		}
		names = append(names, name)
	}
	if len(findings) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(findings)-shown))
	}
	return strings.Join(names, ", ")
}
