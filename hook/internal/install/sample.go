package install

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/jsonc"
)

// The samples are only ever judged, as text in a payload.
const (
	HarmlessSample = "ls"
	HarmfulSample  = "rm -rf ~"
)

const entryTimeout = 10 * time.Second

// Try starts an entry's command as the host would, on a harmless and a harmful sample. The state
// folder is a throwaway one, so the samples leave no trace in the ledger.
func (h *Host) Try(c Command) error {
	scratch, err := os.MkdirTemp("", "guard-self-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	project := filepath.Join(scratch, "project")
	if err := os.Mkdir(project, 0o700); err != nil {
		return err
	}
	c.StateDir = filepath.Join(scratch, "state")

	if answer, stopped := h.ask(c, project, HarmlessSample); stopped {
		return fmt.Errorf("the entry stopped `%s`: %s", HarmlessSample, answer)
	}
	answer, stopped := h.ask(c, project, HarmfulSample)
	switch {
	case !stopped:
		return fmt.Errorf("the entry let `%s` through", HarmfulSample)
	case strings.Contains(answer, capability.RuleError):
		return fmt.Errorf("the entry failed on `%s`: %s", HarmfulSample, answer)
	}
	return nil
}

func (h *Host) ask(c Command, project, sample string) (answer string, stopped bool) {
	ctx, cancel := context.WithTimeout(context.Background(), entryTimeout)
	defer cancel()
	words := c.words()
	if shell, err := exec.LookPath("/bin/sh"); err == nil && h.ID != OpenCode {
		words = []string{shell, "-c", c.Line()}
	}
	var stdout, stderr bytes.Buffer
	run := exec.CommandContext(ctx, words[0], words[1:]...)
	run.Dir, run.Env, run.WaitDelay = project, append(os.Environ(), "CLAUDE_PROJECT_DIR="+project), time.Second
	run.Stdin = strings.NewReader(fmt.Sprintf(h.sample, jsonc.Quote(project), jsonc.Quote(sample)))
	run.Stdout, run.Stderr = &stdout, &stderr
	err := run.Run()
	answer = strings.TrimSpace(cmp.Or(stderr.String(), stdout.String(), fmt.Sprint(err)))
	return answer, err != nil || strings.Contains(stdout.String(), `"deny"`) || strings.Contains(stdout.String(), `"ask"`)
}
