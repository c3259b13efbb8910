package saves

import (
	"syscall"

	"golang.org/x/sys/windows"
)

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP | windows.IDLE_PRIORITY_CLASS}
}

// yieldProcessor has nothing to do, since the child starts at a low priority.
func yieldProcessor() {}
