//go:build unix

package install

import "os/exec"

// shellsFor starts a line in each shell that a host may use.
func shellsFor(line string) []starter {
	if shell, err := exec.LookPath("/bin/sh"); err == nil {
		return []starter{direct(shell, "-c", line)}
	}
	return nil
}
