// Package selfguard finds the effects that would weaken guard: changes to its files and to the
// hosts' settings, its own commands that change state, and agents started with their hooks off.
//
// The package does no I/O. It asks a [Protection] about the machine, and only after an effect's
// names have shown that the answer could matter, so an ordinary call costs no look at the disk.
package selfguard

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/names"
)

// Protection answers selfguard's questions about the machine. No function may be nil.
type Protection struct {
	// Program is the file name under which guard is running, for when that is not "guard".
	Program string
	// Paths lists the protected paths that a change at or around this one could touch, under each
	// of their spellings.
	Paths func(near string) []Path
	// IsGuard reports whether the file is guard's binary, a link to it, a copy or another build.
	IsGuard func(file string) bool
	// Start tests what a host would load if it were started in this way.
	Start func(Start) Harm
}

// Harm is what an effect would do to the protection. The zero value is no harm.
type Harm struct {
	// Rule is one of capability's RuleSelf constants.
	Rule string
	// Action completes "Step would ...".
	Action string
}

// Findings returns selfguard's findings about a call's effects, for [capability.Decide].
func Findings(effects []capability.Effect, p Protection) []capability.Finding {
	var findings []capability.Finding
	for i := range effects {
		e := &effects[i]
		harm := p.judge(e, effects[:i])
		if harm.Rule == "" {
			continue
		}
		f := capability.RuleByID(harm.Rule).Finding(e, harm.Action)
		if !slices.ContainsFunc(findings, func(g capability.Finding) bool { return g.Rule == f.Rule && g.Target == f.Target }) {
			findings = append(findings, f)
		}
	}
	return findings
}

func (p *Protection) judge(e *capability.Effect, earlier []capability.Effect) Harm {
	if !isLocal(e.Target.Machine) {
		return Harm{}
	}
	switch e.Capability {
	case capability.FileWrite, capability.FileDelete, capability.FileMove, capability.FileMode:
		return p.judgeFile(e)
	case capability.ProgramRun:
		return p.judgeRun(e.Run, earlier)
	}
	return Harm{}
}

func (p *Protection) judgeRun(run *capability.Run, earlier []capability.Effect) Harm {
	if run == nil {
		return Harm{}
	}
	if h := hostOf(run.Program); h != nil {
		return p.judgeHost(h, run, earlier)
	}
	if uninstallsGuard(run) {
		return Harm{capability.RuleSelfFiles, "uninstall guard"}
	}
	return p.judgeCommand(run)
}

// isLocal also holds for ssh to this very machine.
func isLocal(machine string) bool {
	return machine == "" || names.Loopback(machine[strings.LastIndexAny(machine, "@ ")+1:])
}

// worse keeps the first of two equal harms, so a file that two hosts read is named for its owner.
func worse(a, b Harm) Harm {
	if a.Rule == "" || a.Rule == capability.RuleSelfSettings && b.Rule != "" && b.Rule != a.Rule {
		return b
	}
	return a
}
