package main

import (
	"fmt"
	"os"
)

// runHook answers one payload on stdin and returns the exit code.
func runHook([]string) int {
	fmt.Fprintln(os.Stderr, "guard: this build has no hook. [guard.error]")
	return 2
}
