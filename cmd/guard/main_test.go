package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"guard/internal/home"
	"guard/internal/host"
)

// TestMain puts a copy of the test binary on PATH as "guard". Under that name it runs main.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"guard": mainWithOwnFloor})
}

// mainWithOwnFloor takes the organisation's policy from a script's own folder.
func mainWithOwnFloor() {
	home.OrganisationPolicy = filepath.Join(os.Getenv("WORK"), "etc", "guard", "policy.toml")
	// A detached child would outlive most scripts, and race with the removal of their folders.
	if os.Getenv("CHECKPOINTS") != "" {
		main()
	}
	dispatch()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Setup:               setUpScript,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"agent":   agent,
			"exits":   exits,
			"capture": capture,
			"sql":     runSQL,
			"sample":  sampleLedger,
			"expand":  expand,
		},
	})
}

// withoutAgents keeps doctor from starting the developer's own clients, unless they lie beside the system's programs.
func withoutAgents(list string) string {
	folders := slices.DeleteFunc(filepath.SplitList(list), func(folder string) bool {
		holds := func(program string) bool {
			_, err := exec.LookPath(filepath.Join(folder, program))
			return err == nil
		}
		holdsHost := func(h *host.Host) bool { return slices.ContainsFunc(strings.Fields(h.CommandLine.Programs), holds) }
		return !holds("git") && slices.ContainsFunc(host.All, holdsHost)
	})
	return strings.Join(folders, string(os.PathListSeparator))
}

// setUpScript gives a script its own $HOME, and names the binary $GUARD, the database $LEDGER
// and the project's top testdata folder $TESTDATA.
func setUpScript(env *testscript.Env) error {
	binary, err := exec.LookPath("guard")
	if err != nil {
		return err
	}
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		return err
	}
	env.Setenv("TESTDATA", testdata)
	home := filepath.Join(env.WorkDir, "home")
	env.Setenv("HOME", home)
	env.Setenv("GUARD", binary)
	env.Setenv("LEDGER", filepath.Join(home, ".local", "state", "guard", "guard.db"))
	env.Setenv("PATH", withoutAgents(env.Getenv("PATH")))
	env.Setenv("TZ", "UTC")
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
	}
	return os.MkdirAll(home, 0o700)
}

// exits runs a program and checks its exit code: exits CODE PROGRAM [ARG...].
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// capture sets a variable to a pattern's first group: capture NAME stdout|stderr|FILE PATTERN.
func capture(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 3 {
		ts.Fatalf("usage: capture NAME FILE PATTERN")
	}
	match := regexp.MustCompile("(?m)" + args[2]).FindStringSubmatch(ts.ReadFile(args[1]))
	if len(match) < 2 {
		ts.Fatalf("no match for %#q in %s", args[2], args[1])
	}
	ts.Setenv(args[0], match[1])
}

// expand replaces ${NAME} in files, and leaves $NAME for the commands in them: expand FILE...
func expand(ts *testscript.TestScript, neg bool, files []string) {
	if neg || len(files) == 0 {
		ts.Fatalf("usage: expand FILE...")
	}
	variable := regexp.MustCompile(`\$\{\w+\}`)
	for _, file := range files {
		text := variable.ReplaceAllStringFunc(ts.ReadFile(file), func(ref string) string { return ts.Getenv(ref[2 : len(ref)-1]) })
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o600))
	}
}

// coverage belongs in every environment made for guard, which under -cover would otherwise warn on stderr.
func coverage() string { return "GOCOVERDIR=" + os.Getenv("GOCOVERDIR") }
