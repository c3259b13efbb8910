//go:build pwsh

package entry

import "testing"

func TestTheLineForWindowsFailsClosedUnderPowerShell(t *testing.T) {
	checkExitCodes(t, "pwsh", "-NoProfile", "-NonInteractive", "-Command")
}
