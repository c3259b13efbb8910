//go:build unix

package saves

import "syscall"

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// yieldProcessor lets the agent's own work go first. The child's process group holds all its threads.
func yieldProcessor() {
	const lowest = 19
	_ = syscall.Setpriority(syscall.PRIO_PGRP, syscall.Getpid(), lowest) // It works as well at any priority.
}
