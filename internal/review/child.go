package review

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/textfile"
)

const (
	// insideVariable names the child's folder, so that a guard which the child starts does not start another.
	// It can only make that guard deny.
	insideVariable = "GUARD_REVIEW_FOLDER"
	folderPrefix   = "guard-review-"
	// basicVariables are what any program needs to run, and to find its user's files.
	basicVariables = "HOME USER LOGNAME LANG LC_ALL TMPDIR XDG_CONFIG_HOME " +
		"SYSTEMROOT COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA TEMP TMP"
)

// Error is the failure of a reviewer that was started. Its text completes "the reviewer".
type Error struct {
	error
	// Printed is the reviewer's own account. It may hold code, and so is never stored.
	Printed string
}

func (e *Error) Unwrap() error { return e.error }

// child is one run of the reviewer.
type child struct {
	program   string
	args, env []string
	input     string
	// folder holds the files that arguments name, and the empty folder in which the child runs.
	folder string
	stderr capped
}

// Words returns the reviewer's program, and a command's arguments, with their paths made absolute.
// A relative program starts at the policy's folder, never in a project.
func (p *Panel) Words() []string {
	if p.With != "" {
		return []string{p.With}
	}
	words := slices.Clone(p.Command)
	for i, word := range words {
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			words[i] = filepath.Join(p.Home, rest)
		} else if i == 0 && !filepath.IsAbs(word) && filepath.Base(word) != word {
			words[i] = filepath.Join(filepath.Dir(p.File), word)
		}
	}
	return words
}

// Program finds the file that would be started.
func (p *Panel) Program() (string, error) {
	name, folders := p.Words()[0], []string{""}
	if !filepath.IsAbs(name) {
		folders = p.searchPath()
	}
	for _, folder := range folders {
		if program, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return program, nil
		}
	}
	return "", fmt.Errorf("%s was not found, or cannot be run", name)
}

// searchPath leaves out the project's folders, which its settings can put on PATH.
func (p *Panel) searchPath() []string {
	resolved := func(dir string) string {
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target
		}
		return fspath.From(dir)
	}
	project := resolved(p.Project)
	isProject := p.Project != "" && !fspath.Within(resolved(p.Home), project)
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || isProject && fspath.Within(resolved(dir), project)
	})
}

func (p *Panel) newChild() (c *child, err error) {
	outer := os.Getenv(insideVariable)
	if _, err := os.Stat(outer); err == nil && strings.HasPrefix(filepath.Base(outer), folderPrefix) {
		return nil, errors.New("asked for a review itself")
	}
	c = &child{}
	if c.program, err = p.Program(); err != nil {
		return nil, err
	}
	if c.folder, err = os.MkdirTemp("", folderPrefix); err != nil {
		return nil, fmt.Errorf("has no folder to run in: %w", err)
	}
	c.env = []string{insideVariable + "=" + c.folder, "PATH=" + strings.Join(p.searchPath(), string(os.PathListSeparator))}
	c.inherit(basicVariables)
	return c, nil
}

func (c *child) remove() { _ = os.RemoveAll(c.folder) } // It holds nothing of the change.

func (c *child) inherit(names string) {
	for name := range strings.FieldsSeq(names) {
		if value, set := os.LookupEnv(name); set {
			c.env = append(c.env, name+"="+value)
		}
	}
}

func (c *child) file(name, text string) (path string, err error) {
	path = filepath.Join(c.folder, name)
	return path, os.WriteFile(path, []byte(text), 0o600)
}

// run returns what the child printed. Nothing that it started outlives it.
func (c *child) run(ctx context.Context) (string, error) {
	var stdout capped
	cmd := exec.CommandContext(ctx, c.program, c.args...)
	cmd.Dir, cmd.Env = filepath.Join(c.folder, "empty"), c.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(c.input), &stdout, &c.stderr
	// A process that the child leaves behind may keep the pipes open.
	cmd.WaitDelay = 200 * time.Millisecond
	err := os.Mkdir(cmd.Dir, 0o700)
	if err == nil {
		err = runAsGroup(cmd)
	}
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch output := textfile.Text(stdout.String()); {
	case stdout.overflowed && ctx.Err() == nil:
		return "", errMalformed
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return output, nil
	case ctx.Err() != nil:
		return output, stopped(ctx)
	case exited:
		return output, fmt.Errorf("failed (%s)", exit.ProcessState)
	}
	return "", fmt.Errorf("could not be started: %w", err)
}

func stopped(ctx context.Context) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return context.Cause(ctx)
	}
	return errors.New("was interrupted")
}

// capped keeps the beginning of what a child prints.
type capped struct {
	kept       bytes.Buffer
	overflowed bool
}

func (c *capped) Write(data []byte) (int, error) {
	room := limit.AnswerBytes - c.kept.Len()
	c.overflowed = c.overflowed || len(data) > room
	c.kept.Write(data[:min(len(data), room)])
	return len(data), nil
}

func (c *capped) String() string { return c.kept.String() }
