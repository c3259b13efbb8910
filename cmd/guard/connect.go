package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"guard/hook"
	"guard/internal/hint"
	"guard/internal/visible"
)

func newConnectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect [HOST...]",
		Short: "Make coding agents run guard before every tool call",
		Long: `Add guard's entry to each host's settings, then try it on a harmless and a harmful
sample. Nothing else in the settings changes. With no host, connect every one found.

Hosts: ` + strings.Join(hook.Hosts(), ", "),
		Example: `  guard connect
  guard connect claude codex
  guard connect --project claude   an entry to commit, for everyone on the project
  sudo guard connect --managed     for every user of this machine
  guard connect --managed --print claude > guard.json`,
	}
	onlyPrint := cmd.Flags().Bool("print", false, "print one host's file with the entry in it, and change nothing")
	connect := func(options hook.ConnectOptions) ([]hook.Connection, error) {
		if *onlyPrint && len(options.Hosts) != 1 {
			return nil, usageError{errors.New("--print takes exactly one host")}
		}
		options.DryRun = options.DryRun || *onlyPrint
		return hook.Connect(options)
	}
	return withConnection(cmd, connect, func(w io.Writer, c hook.Connection, dryRun bool) {
		if !*onlyPrint {
			printConnected(w, c, dryRun)
			return
		}
		fmt.Fprint(w, c.Text)
		for _, line := range append([]string{"this belongs in " + c.File}, c.Warnings...) {
			fmt.Fprintln(cmd.ErrOrStderr(), "guard: "+visible.Line(line))
		}
	})
}

func newDisconnectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "disconnect [HOST...]",
		Short: "Take guard out of coding agents' settings",
		Long: `Undo guard connect. With no host, disconnect all. The ledger and the policies stay.

Hosts: ` + strings.Join(hook.Hosts(), ", "),
		Example: `  guard disconnect
  guard disconnect --project claude`,
	}
	return withConnection(cmd, hook.Disconnect, printDisconnected)
}

// withConnection gives a command the flags and the run that connect and disconnect share.
func withConnection(
	cmd *cobra.Command, act func(hook.ConnectOptions) ([]hook.Connection, error), show func(io.Writer, hook.Connection, bool),
) *cobra.Command {
	var options hook.ConnectOptions
	cmd.Flags().BoolVar(&options.Project, "project", false, "change this project's settings instead of your own")
	cmd.Flags().BoolVar(&options.Managed, "managed", false, "change the machine's settings, for all its users")
	cmd.MarkFlagsMutuallyExclusive("project", "managed")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "say what would change, and change nothing")
	cmd.ValidArgs = hook.Hosts()
	cmd.RunE = func(cmd *cobra.Command, hosts []string) error {
		options.Hosts = hosts
		connections, err := act(options)
		switch {
		case errors.Is(err, hook.ErrUnknownHost):
			return usageError{err}
		case errors.Is(err, hook.ErrNoHost):
			return hint.With(err, "Name one to connect it ahead of time: "+strings.Join(hook.Hosts(), ", ")+".")
		case err == nil && len(connections) == 0:
			fmt.Fprintln(cmd.OutOrStdout(), "No host is connected.")
		}
		for _, c := range connections {
			if c.Err == nil {
				show(cmd.OutOrStdout(), c, options.DryRun)
			}
			if code := complain(cmd, connectionFault(c)); code != 0 {
				err = exitError(code)
			}
		}
		return err
	}
	return cmd
}

func connectionFault(c hook.Connection) error {
	if errors.Is(c.Err, fs.ErrPermission) {
		return hint.With(fmt.Errorf("%s: %w", c.Host, c.Err),
			"The file is as it was. Run this as someone who may change it.")
	}
	if c.Err != nil {
		return hint.With(fmt.Errorf("%s: %w", c.Host, c.Err), "The file is as it was. Mend it, and run this command again.")
	}
	if c.SelfTest != nil {
		return hint.With(fmt.Errorf("%s is connected, but the self-test failed: %w", c.Host, c.SelfTest), "Run 'guard doctor' for the repair.")
	}
	return nil
}

func printConnected(w io.Writer, c hook.Connection, dryRun bool) {
	colour := paletteFor(w)
	state, trust := "connected", "recorded"
	switch {
	case len(c.Changed) == 0:
		state = "already connected"
	case dryRun:
		state, trust = "would be connected", "would be recorded"
	}
	fmt.Fprintf(w, "%s: %s\n", colour.bold(c.Host), state)
	printDetail(w, "file", c.File)
	if c.Command != "" {
		printDetail(w, "entry", c.Command)
	}
	if c.Trust != "" {
		printDetail(w, "trust", "hash "+trust+" in "+c.Trust+", as "+c.Host+" silently skips an untrusted hook")
	}
	if c.SelfTest == nil && !dryRun {
		printDetail(w, "self-test", "a harmless sample passed, and a harmful one was stopped")
	}
	for _, warning := range c.Warnings {
		printDetail(w, "warning", warning)
	}
}

func printDisconnected(w io.Writer, c hook.Connection, dryRun bool) {
	state := "disconnected"
	switch {
	case len(c.Changed) == 0:
		state = "not connected"
	case dryRun:
		state = "would be disconnected"
	}
	fmt.Fprintf(w, "%s: %s\n", paletteFor(w).bold(c.Host), state)
	for _, path := range c.Changed {
		printDetail(w, "file", path)
	}
	if len(c.Changed) > 0 && !dryRun {
		printDetail(w, "note", "a session that is running may keep guard until it is restarted")
	}
}

func printDetail(w io.Writer, label, text string) {
	fmt.Fprintf(w, "  %s %s\n", paletteFor(w).dim(fmt.Sprintf("%-10s", label)), visible.Line(text))
}
