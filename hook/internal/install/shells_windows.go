package install

import (
	"context"
	"os/exec"
	"sync"
	"syscall"

	"guard/internal/limit"
)

// shellsFor starts a line in each shell that a host may use.
func shellsFor(line string) []starter {
	all := []starter{func(ctx context.Context) *exec.Cmd {
		cmd := exec.CommandContext(ctx, "cmd")
		// cmd does not read the quoting that Go would give its arguments.
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
		return cmd
	}}
	if shell := powerShell(); shell != "" {
		all = append(all, direct(shell, "-NoProfile", "-NonInteractive", "-Command", line))
	}
	return all
}

// powerShell names the PowerShell that hosts prefer, of those that run a command. Wine has one that does not.
var powerShell = sync.OnceValue(func() string {
	ctx, cancel := context.WithTimeout(context.Background(), limit.SelfTest)
	defer cancel()
	for _, shell := range [...]string{"pwsh", "powershell"} {
		out, _ := exec.CommandContext(ctx, shell, "-NoProfile", "-NonInteractive", "-Command", "1").Output()
		if len(out) > 0 {
			return shell
		}
	}
	return ""
})
