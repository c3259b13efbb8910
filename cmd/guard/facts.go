package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"guard/capability"
	"guard/hook"
	"guard/internal/visible"
)

func newFactsCommand() *cobra.Command {
	return listing(fromLedger(hook.LastingFacts), printFacts, &cobra.Command{
		Use:   "facts",
		Short: "List what guard remembers of files and resources",
		Long: `Lists the facts that hold for every agent, oldest first: copies of secrets, downloads, work that was
moved, and resources that lost a means of recovery. One lapses when its file changes or its time is up.`,
		Example: `  guard facts
  guard facts --json`,
		Args: cobra.NoArgs,
	})
}

func printFacts(w io.Writer, facts []capability.Fact) {
	if len(facts) == 0 {
		fmt.Fprintln(w, "guard remembers nothing of any file or resource.")
	}
	colours := paletteFor(w)
	for _, f := range facts {
		fmt.Fprintf(w, "%s  %s\n", colours.bold(f.Entry), visible.Line(f.Subject+" "+describeFact(f)))
		fmt.Fprintf(w, "  %s\n", colours.dim("until "+f.Expires().Local().Format(minutes)))
	}
}

func describeFact(f capability.Fact) string {
	kind, source, _ := strings.Cut(f.Detail, " ")
	switch origin := (capability.Origin{Kind: capability.OriginKind(kind)}); {
	case f.Kind == capability.RecoveryRemoved:
		return "lost " + f.Detail
	case f.Kind == capability.WorkMoved:
		return "is work that was moved from " + f.Detail
	case origin.Secret():
		return "holds a secret from " + source
	case origin.Kind == capability.Decoded:
		return "was decoded by " + source
	}
	return "was downloaded from " + source
}
