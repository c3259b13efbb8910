// Guard judges a coding agent's tool calls before they run.
//
// It ends before a change in its share of processors could matter, so the runtime need not watch for one.
//
//go:debug updatemaxprocs=0
package main

import (
	"fmt"
	"os"

	"guard/internal/host"
	"guard/internal/saves"
)

func main() {
	saves.Program = os.Executable
	dispatch()
}

func dispatch() {
	// The hook stays clear of cobra, whose exit codes for help and bad flags would let a call through.
	if len(os.Args) > 1 && os.Args[1] == "hook" {
		os.Exit(runHook(os.Args[2:]))
	}
	// Cursor loads Claude Code's entry without its arguments, and would take the help for a malformed answer.
	if len(os.Args) == 1 && os.Getenv(host.Claude.ProjectVariable) != "" && !isTerminal(os.Stdin) {
		fmt.Fprintln(os.Stderr, "guard: this host dropped the entry's arguments, so it needs its own. Run: guard connect")
		os.Exit(1)
	}
	if len(os.Args) == 3 && os.Args[1] == saves.ChildCommand {
		if saves.RunChild(os.Args[2]) != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(runCommand(os.Args[1:]))
}
