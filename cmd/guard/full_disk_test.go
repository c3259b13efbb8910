package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// onFullDisk runs in a mount namespace of its own, and fills a small disk that holds guard's state.
const onFullDisk = `
mount -t tmpfs -o size=512k tmpfs "$XDG_STATE_HOME" || exit
call() {
	echo '{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"'"$1"'"}}' | guard hook
}
call pwd
cat /dev/zero > "$XDG_STATE_HOME/filler"
echo harmless; call ls
echo copy; call 'cp .env notes.txt'
guard doctor
`

func TestAFullDisk(t *testing.T) {
	if exec.CommandContext(t.Context(), "unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()).Run() != nil {
		t.Skip("no private mount namespace can be made here")
	}
	cmd := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", onFullDisk)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "XDG_STATE_HOME=" + t.TempDir(), coverage()}
	if err := os.WriteFile(filepath.Join(cmd.Dir, ".env"), []byte("API_TOKEN=Zx8Qk2vTb9LmW4Rr7Yp3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	output, _ := cmd.CombinedOutput() // The doctor's fault is the exit code.
	for _, want := range []string{"harmless\nguard: warning: this call was not recorded", "must be remembered", "Database: not ok"} {
		if !strings.Contains(string(output), want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
}
