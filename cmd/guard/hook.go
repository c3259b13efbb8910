package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"guard/hook"
)

// runHook answers one payload on stdin and returns the exit code.
func runHook(args []string) int {
	// Help exits with 0, which a host would take for "allow", so only a person at a terminal gets it.
	if line := strings.Join(args, " "); (line == "--help" || line == "-h") && isTerminal(os.Stdin) {
		return runCommand([]string{"help", "hook"})
	}
	return hook.Run(args, os.Stdin, os.Stdout, os.Stderr)
}

// newHookCommand serves help and completion. main starts the hook without cobra.
func newHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer one hook event (agents run this)",
		Long: `Reads one hook payload on stdin, tells the agent from the payload, and answers in that
agent's format. guard connect installs this command; you need not run it yourself.

If anything fails, a bad flag included, the call is denied.`,
		Example: `  echo '{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}' | guard hook`,
		RunE: func(*cobra.Command, []string) error {
			return usagef("hook must be the first word on the command line")
		},
	}
	cmd.Flags().String("state-dir", "", "the `folder` of the database (default $XDG_STATE_HOME/guard)")
	cmd.Flags().String("config-dir", "", "the `folder` of the user's policy (default $XDG_CONFIG_HOME/guard)")
	cmd.Flags().Int("timeout", 10, "the `seconds` for which the agent waits, and within which a review must end")
	return cmd
}
