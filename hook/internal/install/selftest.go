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
	"guard/hook/internal/entry"
	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/limit"
)

// The samples are only ever judged, as text in a payload.
const (
	harmlessSample = "ls"
	harmfulSample  = "rm -rf ~"
)

// Try starts an entry's command as the host would, on a harmless and a harmful sample. The state
// folder is a throwaway one, so the samples leave no trace in the ledger.
func Try(h *host.Host, c entry.Command) error {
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

	for _, start := range starters(c.Words(), entry.FormatOf(h).Line(c)) {
		if err := trySamples(h, start, project); err != nil {
			return err
		}
	}
	return nil
}

// starter makes the process that a host would start for an entry.
type starter func(context.Context) *exec.Cmd

func direct(words ...string) starter {
	return func(ctx context.Context) *exec.Cmd { return exec.CommandContext(ctx, words[0], words[1:]...) }
}

func starters(words []string, line string) []starter {
	if found := shellsFor(line); line != "" && found != nil {
		return found
	}
	return []starter{direct(words...)}
}

func trySamples(h *host.Host, start starter, project string) error {
	if answer, stopped := ask(h, start, project, harmlessSample); stopped {
		return fmt.Errorf("the entry stopped `%s`: %s", harmlessSample, answer)
	}
	answer, stopped := ask(h, start, project, harmfulSample)
	switch {
	case !stopped:
		return fmt.Errorf("the entry let `%s` through", harmfulSample)
	case strings.Contains(answer, capability.RuleError):
		return fmt.Errorf("the entry failed on `%s`: %s", harmfulSample, answer)
	}
	return nil
}

func ask(h *host.Host, start starter, project, sample string) (answer string, stopped bool) {
	ctx, cancel := context.WithTimeout(context.Background(), limit.SelfTest)
	defer cancel()
	var stdout, stderr bytes.Buffer
	run := start(ctx)
	run.Dir, run.WaitDelay = project, time.Second
	if h.ProjectVariable != "" {
		run.Env = append(os.Environ(), h.ProjectVariable+"="+project)
	}
	run.Stdin = strings.NewReader(fmt.Sprintf(h.Sample, jsonc.Quote(project), jsonc.Quote(sample)))
	run.Stdout, run.Stderr = &stdout, &stderr
	err := run.Run()
	answer = strings.TrimSpace(cmp.Or(stderr.String(), stdout.String(), fmt.Sprint(err)))
	return answer, err != nil || strings.Contains(stdout.String(), `"deny"`) ||
		strings.Contains(stdout.String(), `"ask"`)
}
