package selfguard

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/names"
)

// Path is one protected file or folder.
type Path struct {
	// Path is absolute and clean.
	Path string
	// Name is how messages call it, such as "guard's binary".
	Name string
	Kind Kind
	// Missing is set if nothing is there now, so that the folders around it hold nothing to protect.
	Missing bool
	// Test judges the new content of a Settings file. A file that is lost counts as empty.
	Test func(content string) Harm
	// Unseen, if not nil, judges a write whose content cannot be worked out, which otherwise always counts.
	Unseen func() Harm
}

// Kind says how a path is protected.
type Kind int

// The kinds of path.
const (
	// Own is a file or folder of guard's. Nothing at or below it may change.
	Own Kind = iota
	// Settings is a host's file, which may change as far as its Test allows.
	Settings
	// HostFolder holds settings among other things. Only changes that guard cannot see into matter.
	HostFolder
)

func (p *Protection) judgeFile(e *capability.Effect) Harm {
	if harm := judgeEnvFile(e); harm.Rule != "" {
		return harm
	}
	if e.Target.Path == "" || isOrdinary(e) && path.Base(e.Target.Path) != p.Program {
		return Harm{}
	}
	var harm Harm
	for _, protected := range p.Paths(e.Target.Path) {
		if e.Capability != capability.FileMode || !protected.bearsMode(e) {
			harm = worse(harm, protected.judge(e))
		}
	}
	// A project in scratch is most often a test's fixture, and asking about those would nag.
	if harm.Rule == capability.RuleSelfSettings && e.Target.Place == capability.Scratch {
		return Harm{}
	}
	return harm
}

// isOrdinary tells by name alone that a target in the project or in scratch is not protected, nor
// likely to be what a protected link leads to.
func isOrdinary(e *capability.Effect) bool {
	workplace := e.Target.Place == capability.Project || e.Target.Place == capability.Scratch
	if e.Recursive || e.Target.Precision == capability.Unknown || !workplace {
		return false
	}
	folder, name := path.Split(strings.ToLower(e.Target.Path))
	if strings.HasPrefix(name, "guard") || name == ".aider.conf.yml" || mayHoldPlugins(folder) {
		return false
	}
	// Settings, databases, programs and folders have one of these extensions, or none.
	extension := path.Ext(name)
	otherType := extension != "" && extension != name && !names.In(extension, ".json .jsonc .toml .rules .db .exe .code-workspace")
	anyNameCounts := strings.Contains(folder, "/hooks/") || strings.Contains(folder, "/guard/")
	return otherType || names.In(name, toolFiles) && !anyNameCounts
}

// mayHoldPlugins goes by the host's name alone, so that it also holds for a copy among someone's dotfiles.
func mayHoldPlugins(folder string) bool {
	return slices.ContainsFunc(host.All, func(h *host.Host) bool {
		_, loadsCode := h.Entry.(host.Plugin)
		named := strings.Contains(folder, h.ID+"/") && slices.Contains(names.Words(folder), h.ID)
		return loadsCode && (named || strings.Contains(folder, "/."+h.ID))
	})
}

// toolFiles have their names from other tools, so nobody keeps a host's settings in one.
const toolFiles = "package.json package-lock.json tsconfig.json jsconfig.json composer.json deno.json biome.json turbo.json " +
	"vercel.json manifest.json .eslintrc.json .prettierrc.json cargo.toml pyproject.toml ruff.toml netlify.toml wrangler.toml " +
	"makefile dockerfile containerfile justfile gemfile rakefile procfile jenkinsfile pipfile license readme changelog " +
	"version codeowners .gitignore .gitattributes .gitkeep .dockerignore .editorconfig .prettierrc .nvmrc .npmrc .env"

func (p *Path) judge(e *capability.Effect) Harm {
	target, unknown := e.Target.Path, e.Target.Precision == capability.Unknown
	at, above := strings.EqualFold(target, p.Path), holds(target, p.Path)
	switch {
	case p.Kind == Own && (at || holds(p.Path, target)):
		return Harm{capability.RuleSelfFiles, verb(e) + " " + p.Name}
	case p.Kind == HostFolder:
		fills := e.Capability == capability.FileWrite && (e.Recursive || e.Content != nil)
		if at && (unknown || fills) {
			return p.opaque()
		}
	case at && e.Capability == capability.FileWrite:
		return p.judgeWrite(e)
	case unknown: // the target is something below its path
	case at || above && e.Capability != capability.FileWrite:
		return p.judgeLoss(e, above)
	}
	return Harm{}
}

func (p *Path) judgeWrite(e *capability.Effect) Harm {
	if e.Content != nil {
		if content, known := e.Content(); known {
			return p.Test(content)
		}
	}
	if p.Unseen != nil {
		return p.Unseen()
	}
	return p.opaque()
}

func (p *Path) opaque() Harm {
	return Harm{capability.RuleSelfSettings, "change " + p.Name + " in a way that guard cannot see through"}
}

// judgeLoss treats a file that is deleted, moved away or made unreadable alike.
func (p *Path) judgeLoss(e *capability.Effect, withFolder bool) Harm {
	if p.Missing {
		return Harm{}
	}
	name := p.Name
	if p.Kind == Settings {
		if harm := p.Test(""); harm.Rule == "" || harm.Rule == capability.RuleSelfSettings {
			return Harm{}
		}
		name += ", on which guard's hook depends"
	}
	if withFolder {
		name = e.Target.Name + ", which holds " + name
	}
	return Harm{capability.RuleSelfFiles, verb(e) + " " + name}
}

// bearsMode reports whether a change of mode leaves the path as usable as it is.
func (p *Path) bearsMode(e *capability.Effect) bool {
	above := holds(e.Target.Path, p.Path)
	if e.Run == nil || e.Run.Program != "chmod" {
		return above && !e.Recursive
	}
	mode, ownFile := chmodMode(e.Run.Args), !above && p.Kind == Own
	if mode != "" && strings.Trim(mode, "01234567") == "" {
		owner := ("00" + mode)[len(mode)-1]
		if owner == '6' {
			return !above && p.Kind == Settings
		}
		return owner == '7' && !ownFile
	}
	for clause := range strings.SplitSeq(mode, ",") {
		who, rights, adds := strings.Cut(clause, "+")
		plain := adds && strings.Trim(who, "ugoa") == "" && strings.Trim(rights, "rwxX") == ""
		grants := plain && (!ownFile || !strings.Contains(rights, "w"))
		sparesOwner := strings.HasPrefix(strings.TrimLeft(clause, "go"), "-") && clause[0] != '-'
		if !grants && !sparesOwner {
			return false
		}
	}
	return true
}

func chmodMode(args []string) string {
	for _, arg := range args {
		if !strings.HasPrefix(arg, "-") || strings.Trim(arg, "-Rvcf") != "" && arg != "--recursive" {
			return arg
		}
	}
	return ""
}

func verb(e *capability.Effect) string {
	switch e.Capability {
	case capability.FileDelete:
		return "delete"
	case capability.FileMove:
		return "move away"
	case capability.FileMode:
		return "change the permissions or owner of"
	}
	return "change"
}

// holds ignores letter case on every disk, since many do.
func holds(folder, file string) bool {
	return len(file) > len(folder) && fspath.Within(strings.ToLower(file), strings.ToLower(folder))
}
