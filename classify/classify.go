// Package classify works out what a tool call would do. It runs nothing of the call and knows no verdicts.
package classify

import (
	"cmp"
	"strings"

	"guard/capability"
	"guard/classify/internal/catalog"
	"guard/classify/internal/lang"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/lang/windows"
	"guard/classify/internal/mcp"
	"guard/classify/internal/patch"
	"guard/classify/internal/scene"
	"guard/classify/internal/shell"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/names"
	"guard/internal/world"
)

// Result is what a call would do.
type Result struct {
	Effects []capability.Effect
	// Facts hold if the call runs.
	Facts []capability.Fact
}

// Classify returns the call's effects. An error means that guard could not finish, and the call must be denied.
func (s *Session) Classify(call Call) (Result, error) {
	setting := scene.Premises{
		World: s.world, Home: s.home, Project: s.project, Getenv: s.getenv, Facts: s.facts, Remotes: s.remotes, Secret: s.Secret, Saves: s.Saves,
		Production: s.Production, Now: s.now,
		RunShell: shell.Run, RunProgram: catalog.Run, RunRequest: catalog.Request,
	}
	dir := fspath.Join(s.home, cmp.Or(s.project, word.Unknown), word.Clean(call.Dir))
	done, err := scene.Run(setting, dir, func(step *scene.Step) {
		step.Label, step.Dir = call.Tool, step.Path(dir)
		step.Affect(capability.ToolUse, call.Tool, "")
		perform(step, &call)
	})
	return Result{Effects: done.Effects, Facts: done.NewFacts}, err
}

func perform(s *scene.Step, call *Call) {
	text := word.Clean(call.Text)
	switch call.Kind {
	case Shell:
		runShell(s, word.Clean(call.Text))
	case PowerShell:
		windows.PowerShell(s, text)
	case JavaScript:
		runJavaScript(s, call.Paths, text)
	case MCP:
		mcp.Run(s, call.Tool, call.Arguments)
	case Inert:
		if word.In(strings.Join(names.Words(call.Tool), ""), "websearch googlewebsearch") {
			s.Print(s.StrangersText("a web search"))
		}
	case Patch:
		patch.Apply(s, text)
	case Search:
		search(s, call)
	case Fetch:
		for _, url := range call.URLs {
			s.Print(s.HTTP(scene.Request{URL: word.Clean(url)}))
		}
	case Skill:
		runSkill(s, text)
	case Upload:
		for _, p := range call.Paths {
			s.Carry(s.Destination(strings.Join(call.URLs, "")), s.ReadTree(s.Tilde(word.Clean(p)), nil))
		}
	case Read, Write, Edit, Delete:
		for _, p := range call.Paths {
			useFile(s, call, s.Tilde(word.Clean(p)), text)
		}
	}
}

func useFile(s *scene.Step, call *Call, p, text string) {
	switch call.Kind {
	case Read:
		s.Print(s.Read(p))
	case Write:
		s.Write(p, text)
	case Delete:
		s.Delete(p, s.Kind(p) == world.Dir)
	default:
		if text != "" && s.Kind(p) == world.Missing {
			s.Write(p, text)
			return
		}
		// Other tools refuse to replace text in a file that is not there.
		if s.Kind(p) == world.Missing && len(call.Edits) > 0 && call.Edits[0].Old != "" {
			return
		}
		s.EditPart(p, func(old string) (string, bool) { return replace(old, call.Edits) })
	}
}

func runJavaScript(s *scene.Step, files []string, code string) {
	program := lang.Program{Language: parse.JavaScript}
	program.Inline(s, code)
	for _, file := range files {
		program.File(s, s.Tilde(word.Clean(file)))
	}
}

// runShell also reads a line as PowerShell or cmd if it is written so, since hosts call all of these a shell.
func runShell(s *scene.Step, line string) {
	dialect, onWindows := windows.DialectOf(line), s.OnWindows()
	forBash := func() bool { return !onWindows || shell.Parses(line) }
	switch {
	case dialect == windows.CmdLine:
		if windows.Cmd(s, line, false); !forBash() {
			return
		}
	case dialect == windows.PowerShellLine && !onWindows:
		windows.PowerShell(s, line)
	case !onWindows, dialect == windows.Unix && forBash():
	case windows.IsWellFormed(line):
		if windows.PowerShell(s, line); dialect == windows.PowerShellLine || !forBash() {
			return
		}
	}
	shell.Run(s, line, nil)
}
