package main

import (
	"fmt"
	"guard/internal/names"
	"slices"

	"github.com/spf13/cobra"
)

func subcommands() []*cobra.Command {
	return slices.Concat(
		under("Setting up:", newConnectCommand(), newDisconnectCommand(), newDoctorCommand()),
		under("Judging calls:", newCheckCommand(), newReviewCommand(), newReplayCommand(), newRulesCommand(), newHookCommand()),
		under("Getting work back:", newSavesCommand(), newUndoCommand()),
		under("Tuning:", newFeedbackCommand(), newGrantsCommand(), newFactsCommand(), newRevokeCommand(), newPolicyCommand(), newTrustCommand()),
		under("The ledger:", newSessionsCommand(), newLogCommand(), newShowCommand(), newStatsCommand(), newReportCommand(),
			newVerifyCommand(), newPruneCommand(), newRepairCommand()),
		under("", newVersionCommand()),
	)
}

// under lists commands under one heading of the help.
func under(heading string, commands ...*cobra.Command) []*cobra.Command {
	for _, cmd := range commands {
		cmd.GroupID = heading
	}
	return commands
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "guard",
		Short: "Stop a coding agent's accidents before they happen",
		Long: `guard runs before each of a coding agent's tool calls. It works out what the call
would really do, and answers allow, ask or deny.`,
		Example: `  guard connect                    protect every agent on this machine
  guard check 'git reset --hard'   see what guard would answer
  guard log                        see what it has answered`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, cmd := range subcommands() {
		if cmd.GroupID != "" && !root.ContainsGroup(cmd.GroupID) {
			root.AddGroup(&cobra.Group{ID: cmd.GroupID, Title: cmd.GroupID})
		}
		if cmd.Args != nil { // It takes no operand, or none that is a file.
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		root.AddCommand(cmd)
	}
	addCompletion(root)
	return root
}

// addCompletion adds cobra's own command, which would answer an unknown shell with its help and success.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil {
		cmd.Example = "  source <(guard completion bash)"
		cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
	}
}

// runCommand runs any command but the hook, and returns the exit code.
func runCommand(args []string) int {
	// Wording this with one of cobra's templates would keep every method in the binary, and slow each start.
	if len(args) > 0 && names.In(args[0], "--version -v") {
		fmt.Println("guard", currentVersion())
		return 0
	}
	root := newRootCommand()
	root.SetArgs(args)
	// Whatever fails before a command's own code runs is a usage error.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	cmd, err := root.ExecuteC()
	if err != nil && !started {
		err = usageError{err}
	}
	return complain(cmd, err)
}
