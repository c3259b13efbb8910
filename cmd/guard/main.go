// Guard judges a coding agent's tool calls before they run.
package main

import (
	"os"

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
	if len(os.Args) == 3 && os.Args[1] == saves.ChildCommand {
		if saves.RunChild(os.Args[2]) != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(runCommand(os.Args[1:]))
}
