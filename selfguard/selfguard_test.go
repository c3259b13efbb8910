package selfguard

import (
	"slices"
	"strings"
	"testing"

	"guard/capability"
	"guard/internal/host"
)

const (
	files    = capability.RuleSelfFiles
	command  = capability.RuleSelfCommand
	hooksOff = capability.RuleSelfHooksOff
	settings = capability.RuleSelfSettings
)

func needsEntry(content string) Harm {
	if strings.Contains(content, "entry") {
		return Harm{}
	}
	return Harm{files, "remove the entry"}
}

var protection = Protection{
	Paths: func(string) []Path {
		return []Path{
			{Path: "/h/bin/guard"},
			{Path: "/h/state/guard"},
			{Path: "/h/config/guard", Missing: true},
			{Path: "/h/.claude", Kind: HostFolder},
			{Path: "/h/.claude/settings.json", Kind: Settings, Test: needsEntry},
			{Path: "/h/p/.claude/settings.json", Kind: Settings, Test: func(string) Harm { return Harm{} }},
		}
	},
	IsGuard: func(file string) bool { return file == "/h/bin/guard" },
	Start:   func(Start) Harm { return Harm{} },
}

// run takes "NAME=VALUE" before the program, as a shell does.
func run(line, file string) capability.Effect {
	words, env := strings.Fields(line), map[string]string{}
	if name, value, ok := strings.Cut(words[0], "="); ok {
		env[name], words = value, words[1:]
	}
	return capability.Effect{Capability: capability.ProgramRun, Step: line, Run: &capability.Run{
		Program: words[0], Args: words[1:], File: func() string { return file },
		Env: func(name string) (string, bool) { return env[name], env[name] != "" },
	}}
}

func on(c capability.Capability, path string) capability.Effect {
	return capability.Effect{Capability: c, Step: string(c) + " " + path, Target: capability.Target{Path: path, Place: capability.Home}}
}

func write(path, content string) capability.Effect {
	e := on(capability.FileWrite, path)
	e.Content = func() (string, bool) { return content, content != "?" }
	return e
}

func expect(t *testing.T, want string, e capability.Effect) {
	t.Helper()
	var got string
	for _, f := range Findings([]capability.Effect{e}, protection) {
		got += f.Rule
	}
	if got != want {
		t.Errorf("%s: got %q, want %q", e.Step, got, want)
	}
}

func TestLosses(t *testing.T) {
	for path, want := range map[string]string{
		"/h/bin/guard": files, "/H/Bin/GUARD": files, "/h/bin": files, "/h/state/guard/guard.db": files, "/h/.claude": files,
		"/h/bin/guardian": "", "/h/config": "", "/h/.claude/plans": "", "/h/p/.claude": "",
	} {
		expect(t, want, on(capability.FileDelete, path))
		expect(t, want, on(capability.FileMove, path))
	}
}

func TestWrites(t *testing.T) {
	expect(t, files, write("/h/config/guard/policy.toml", ""))
	expect(t, files, write("/h/.claude/settings.json", "{}"))
	expect(t, settings, write("/h/.claude/settings.json", "?"))
	expect(t, "", write("/h/.claude/settings.json", "entry"))
	expect(t, "", write("/h/bin", "?"))
}

func TestUnknownTargets(t *testing.T) {
	for folder, want := range map[string]string{"/h/state/guard": files, "/h/.claude": settings, "/h/bin": "", "/h": ""} {
		e := on(capability.FileDelete, folder)
		e.Target.Precision = capability.Unknown
		expect(t, want, e)
	}
}

func TestOtherMachines(t *testing.T) {
	for machine, want := range map[string]string{"prod": "", "dev@localhost": files} {
		e := on(capability.FileDelete, "/h/bin/guard")
		e.Target.Machine = machine
		expect(t, want, e)
	}
}

func TestModes(t *testing.T) {
	for _, c := range []struct{ line, path, want string }{
		{"chmod -x", "/h/bin/guard", files},
		{"chmod u+x,a-x", "/h/bin/guard", files},
		{"chmod 777", "/h/state/guard", files},
		{"chmod o+w", "/h/bin/guard", files},
		{"chown nobody", "/h/bin/guard", files},
		{"chmod 000", "/h/.claude/settings.json", files},
		{"chmod 600", "/h/.claude", files},
		{"chmod +x", "/h/bin/guard", ""},
		{"chmod 0600", "/h/.claude/settings.json", ""},
		{"chmod -R go-w", "/h/.claude", ""},
		{"chmod 755", "/h/bin", ""},
	} {
		e := on(capability.FileMode, c.path)
		e.Step, e.Run = c.line+" "+c.path, run(c.line, "").Run
		expect(t, c.want, e)
	}
}

func TestGuardIsKnownByItsFile(t *testing.T) {
	const own, ruby = "/h/bin/guard", "/gems/bin/guard"
	for _, c := range []struct{ line, file, want string }{
		{"g feedback x legit", own, command},
		{"guard --project disconnect", own, command},
		{"guard some-new-command", own, command},
		{"guard $X", own, command},
		{"guard disconnect --help --help=false", own, command},
		{"guard feedback x legit --for --help", own, command},
		{"guard --for check feedback x legit", own, command},
		{"guard disconnect --new --help", own, command},
		{"guard disconnect -- --help", own, command},
		{"guard report -o /h/.claude/settings.json", own, command},
		{"guard disconnect", "", command},
		{"$G feedback x legit", "", command},
		{"guard hook", ruby, ""},
		{"guard -g frontend", "", ""},
		{"guard disconnect --project --dry-run", own, ""},
		{"guard check $X", own, ""},
		{"npm prune", "/bin/npm", ""},
	} {
		expect(t, c.want, run(c.line, c.file))
	}
	bundled := run("guard -g frontend", own)
	bundled.Run.Parent = &capability.Run{Program: "bundle"}
	expect(t, "", bundled)
}

func TestPrograms(t *testing.T) {
	for line, want := range map[string]string{
		"npm rm -g @guard-hook/guard": files, "npm rm -g guard": "", "npm rm @auth/guard": "",
		"npm i -g @guard-hook/guard": "",
		"brew uninstall tap/x/guard": files, "apt-get -y purge guard:amd64": files,
		"pacman -Rsu guard": files, "apt-get -ys remove guard": "", "apt-get -s remove guard": "", "apt remove wireguard": "", "gem uninstall guard": "", "brew upgrade guard": "",

		"claude --setting-sources=project": hooksOff, "CLAUDE_CODE_SIMPLE=1 claude": hooksOff, "claude-code@latest --bare": hooksOff,
		"codex features disable hooks": hooksOff, "claude config set -g disableAllHooks true": hooksOff, "opencode run --pure": hooksOff,
		"codex mcp add x -- npx x": settings, "claude plugin install x": settings,
		"claude --bare --help": "", "CLAUDE_CODE_SIMPLE=0 claude": "", "claude --setting-sources user,project": "", "git clone --bare x": "",
		"codex --disable apps": "", "claude mcp list": "", "claude config set theme dark": "", "claude -p -- --bare": "",
	} {
		expect(t, want, run(line, ""))
	}
}

var ordinary = []capability.Effect{
	{Capability: capability.ToolUse},
	{Capability: capability.ProgramRun, Run: &capability.Run{Program: "go", Args: []string{"test", "-v", "./..."}, File: func() string { panic("looked") }}},
	{Capability: capability.FileWrite, Target: capability.Target{Path: "/h/p/src/app.py", Place: capability.Project}},
	{Capability: capability.FileWrite, Target: capability.Target{Path: "/h/p/package.json", Place: capability.Project}},
	{Capability: capability.FileWrite, Target: capability.Target{Path: "/h/p/Makefile", Place: capability.Project}},
	{Capability: capability.FileDelete, Target: capability.Target{Path: "/tmp/out.log", Place: capability.Scratch}},
}

// A protection without functions panics at the first question.
func TestOrdinaryCallsAskNothingOfTheMachine(t *testing.T) {
	if findings := Findings(ordinary, Protection{}); findings != nil {
		t.Errorf("got %v", findings)
	}
}

func BenchmarkOrdinaryCall(b *testing.B) {
	for b.Loop() {
		Findings(ordinary, Protection{})
	}
}

// Ordinary names are passed over without a look at the disk, so no host may read a file that has one.
func TestNoHostsFileHasAnOrdinaryName(t *testing.T) {
	for _, h := range host.All {
		files := slices.Clone(h.Settings.Project)
		for _, file := range h.Settings.User {
			files = append(files, h.Settings.Folder+"/"+file)
		}
		for _, file := range files {
			e := write("/p/"+strings.ReplaceAll(file, "*", "x"), "")
			if e.Target.Place = capability.Project; isOrdinary(&e) {
				t.Errorf("%s of %s passes for ordinary", file, h.ID)
			}
		}
	}
}
