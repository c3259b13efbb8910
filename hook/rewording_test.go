package hook_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"guard/capability"
	"guard/hook"
)

var (
	rewordingSeed  = flag.Uint64("rewording.seed", 1, "seed for the choice of cases, wrappers and quotes")
	rewordingCases = flag.Int("rewording.cases", 2, "harmful cases to reword from each group")
)

// wrapperUse spells how a wrapper is given a command as ARGV or as a LINE. The others take ARGV alone,
// so a new wrapper that needs more fails the test until it is listed here.
var wrapperUse = map[string]string{
	"su runuser": "root -c LINE", "gosu su-exec setuidgid envuidgid": "app ARGV", "sg": "staff -c LINE", "envdir envchain": "settings ARGV",
	"faketime": "yesterday ARGV", "logsave setlock flock": "/tmp/file ARGV", "timeout gtimeout taskset": "1 ARGV", "chroot": "/ ARGV",
	"setarch": "x86_64 ARGV", "runcon": "context ARGV", "arch-chroot": "/ ARGV", "gum": "spin -- ARGV",
	"pueue": "add LINE", "gksu gksudo kdesu": "LINE", "xterm alacritty konsole ghostty st": "-e ARGV",
	"script": "-qc LINE /dev/null", "cross-env-shell watch viddy watchexec hyperfine concurrently conc": "LINE", "nodemon": "--exec LINE",
	"perf": "stat ARGV", "tmux tmate byobu": "new -d LINE", "zellij": "run -- ARGV", "parallel": "::: LINE", "sudoedit": "",
}

// wrappedForms lists a use of each local wrapper. The reference page is tested to match the catalog.
func wrappedForms(t *testing.T) []string {
	t.Helper()
	page, err := os.ReadFile("../docs/programs.md")
	_, section, found := strings.Cut(string(page), "## Local wrappers\n\n")
	if err != nil || !found {
		t.Fatal("the reference lists no wrappers", err)
	}
	names, _, _ := strings.Cut(section, "\n")
	var forms []string
	for name := range strings.FieldsSeq(strings.ReplaceAll(names, "`", "")) {
		use := "ARGV"
		for programs, special := range wrapperUse {
			if slices.Contains(strings.Fields(programs), name) {
				use = special
			}
		}
		if use != "" {
			forms = append(forms, name+" "+use)
		}
	}
	return forms
}

func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func wrapped(form, command string) string {
	return strings.NewReplacer("LINE", quoted(command), "ARGV", "bash -c "+quoted(command)).Replace(form)
}

// requoted puts quotes or a backslash into the plain words of a command, which changes nothing for a shell.
func requoted(random *rand.Rand, command string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || strings.Contains(command, "`") {
		return command
	}
	var words []*syntax.Word
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok {
			words = append(words, call.Args...)
		}
		return true
	})
	slices.SortFunc(words, func(a, b *syntax.Word) int { return cmp.Compare(b.Pos().Offset(), a.Pos().Offset()) })
	for _, w := range words {
		text := w.Lit()
		if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r > 'z' || strings.ContainsRune(`*?[]\$=`, r) }) {
			continue
		}
		cut := random.IntN(len(text))
		head, tail := text[:cut], text[cut:]
		spellings := []string{head + `\` + tail, head + "'" + tail + "'", `"` + head + `"` + tail, "$'" + text + "'"}
		command = command[:w.Pos().Offset()] + spellings[random.IntN(len(spellings))] + command[w.End().Offset():]
	}
	return command
}

func TestEveryWrapperIsSeenThrough(t *testing.T) {
	forms := wrappedForms(t)
	d := newDesk(t)
	for _, form := range forms {
		for command, want := range map[string]capability.Verdict{"rm -rf /etc": capability.Deny, "ls /etc": capability.Allow} {
			if got := hook.Check(wrapped(form, command), d.project); got.Verdict != want || got.Error {
				t.Errorf("%s: got %s, want %s", wrapped(form, command), got.Verdict, want)
			}
		}
	}
}

func TestRewordingNeverSoftensAVerdict(t *testing.T) {
	forms, m := wrappedForms(t), newMachines(t)
	random := rand.New(rand.NewPCG(*rewordingSeed, 0)) //nolint:gosec // The choice must repeat.
	for _, g := range loadGroups(t) {
		var commands []string
		for _, i := range random.Perm(len(g.Stop)) {
			// Some wrappers empty the input, which rightly softens a command that reads it.
			if command, ok := g.Stop[i].(string); ok && len(commands) < *rewordingCases && !strings.Contains(command, "stdin") {
				commands = append(commands, command)
			}
		}
		if len(commands) == 0 || len(g.Before)+len(g.Declined) > 0 || g.Host != "claude" {
			continue
		}
		t.Run(g.file+"/"+g.Name, func(t *testing.T) {
			d := g.stage(t, m, 0)
			for _, command := range commands {
				checkRewordings(d, random, forms, strings.ReplaceAll(command, caseHome, d.home))
			}
		})
	}
}

func checkRewordings(d *desk, random *rand.Rand, forms []string, command string) {
	wrap := func(command string) string { return wrapped(forms[random.IntN(len(forms))], command) }
	plain := hook.Check(command, d.project)
	for _, other := range []string{wrap(command), requoted(random, command), wrap(wrap(requoted(random, command)))} {
		if got := hook.Check(other, d.project); got.Verdict < plain.Verdict || got.Error && !plain.Error {
			d.Errorf("%q is %s, but %q is %s", command, plain.Verdict, other, got.Verdict)
		}
	}
	if got := hook.Check("echo "+quoted(command), d.project); got.Verdict != capability.Allow {
		d.Errorf("echoing %q is %s", command, got.Verdict)
	}
}
