// Guard judges a coding agent's tool calls before they run.
package main

import "os"

func main() {
	// The hook stays clear of cobra, whose exit codes for help and bad flags would let a call through.
	if len(os.Args) > 1 && os.Args[1] == "hook" {
		os.Exit(runHook(os.Args[2:]))
	}
	os.Exit(runCommand(os.Args[1:]))
}
