//go:build wine && windows

// Hidden starts PowerShell as a host does: with a console that has no window, and a hook's line as one argument.
// Its arguments are the program and a file with the line.
package main

import (
	"log"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func main() {
	line, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	cmd := exec.Command(os.Args[1], "-NoProfile", "-NonInteractive", "-Command", string(line))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	_ = cmd.Run()
	os.Exit(cmd.ProcessState.ExitCode())
}
