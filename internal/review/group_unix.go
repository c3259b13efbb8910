//go:build unix

package review

import (
	"os/exec"
	"syscall"
)

// runAsGroup runs the command in a session of its own, so without a terminal, and then kills its process group.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = cmd.Cancel() // The group is usually gone.
	return err
}
