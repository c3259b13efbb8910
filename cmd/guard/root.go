package main

import "github.com/spf13/cobra"

func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newCheckCommand(),
		newHookCommand(),
		newReplayCommand(),
		newRulesCommand(),
		newConnectCommand(),
		newDisconnectCommand(),
		newDoctorCommand(),
		newPolicyCommand(),
		newFeedbackCommand(),
		newGrantsCommand(),
		newRevokeCommand(),
		newLogCommand(),
		newShowCommand(),
		newStatsCommand(),
		newReportCommand(),
		newVerifyCommand(),
		newPruneCommand(),
		newRepairCommand(),
		newVersionCommand(),
	}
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
	root.SetVersionTemplate("guard {{.Version}}\n")
	root.AddCommand(subcommands()...)
	return root
}

// runCommand runs any command but the hook, and returns the exit code.
func runCommand(args []string) int {
	root := newRootCommand()
	root.SetArgs(args)
	started := false
	noteStart(root, &started)
	cmd, err := root.ExecuteC()
	if err != nil && !started {
		err = usageError{err}
	}
	return complain(cmd, err)
}

// noteStart sets started once a command's own code runs. Whatever fails before that is a usage error.
func noteStart(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		noteStart(sub, started)
	}
}
