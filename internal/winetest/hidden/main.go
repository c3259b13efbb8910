//go:build wine && windows

// Hidden starts a shell as a host does: with a console that has no window, and a hook's line as one argument.
// Its arguments are a file with the line, and the shell with its flags.
package main

import (
	"log"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func main() {
	line, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	cmd := exec.Command(os.Args[2], append(os.Args[3:], string(line))...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	_ = cmd.Run()
	os.Exit(cmd.ProcessState.ExitCode())
}
