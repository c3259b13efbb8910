package selfguard

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
)

// guard's subcommands. One that is in neither list is denied too, where the file is known to be guard.
const (
	readingCommands  = "check log show stats doctor rules grants verify replay version help completion __complete __completeNoDesc"
	changingCommands = "connect disconnect hook feedback revoke prune repair policy report"
	// rubyCommands belong to the Ruby tool of the same name, and are usage errors to this guard.
	rubyCommands = "start init list notifiers"
	// switches take no value, so what follows one is a flag of its own.
	switches = "--project --dry-run --once --always --not-secret --json"
)

func (p *Protection) judgeCommand(run *capability.Run) Harm {
	subcommand, rest := firstOperand(run.Args)
	named, changing := programName(run.Program) == "guard", among(subcommand, changingCommands)
	disguised := isUnknown(subcommand) && slices.Contains(rest, "legit")
	suspect := named || changing || disguised
	if !suspect || changesNothing(subcommand, run.Args) {
		return Harm{}
	}
	var file string
	if run.File != nil {
		file = run.File()
	}
	var isGuard bool
	switch {
	case file == "": // The agent's PATH need not be the hook's.
		lifts := subcommand == "feedback" && slices.Contains(rest, "legit")
		mayChange := changing || isUnknown(subcommand)
		isGuard = lifts || named && mayChange
	case changing || run.Parent == nil || run.Parent.Program != "bundle": // Bundler looks among its gems first.
		isGuard = p.IsGuard(file)
	}
	if !isGuard {
		return Harm{}
	}
	return Harm{capability.RuleSelfCommand, "change guard's own state, which only the user may do"}
}

func changesNothing(subcommand string, args []string) bool {
	_, rest := firstOperand(args)
	switch {
	case subcommand == "" || among(subcommand, readingCommands) || among(subcommand, rubyCommands):
		return true
	case slices.ContainsFunc(args, isUnknown): // It could turn a switch off again.
		return false
	case switchedOn(args, "--help -h"):
		return true
	case subcommand == "policy":
		return !slices.Contains(rest, "init")
	case subcommand == "report": // Its page must not land on a protected file.
		return !slices.ContainsFunc(values(rest, "-o --output"), func(file string) bool {
			return file != "-" && !among(path.Ext(file), ".html .htm")
		})
	}
	return among(subcommand, "connect disconnect") && switchedOn(args, "--dry-run")
}

// switchedOn holds only where the flag is sure to count: it is not another flag's value, and is given none itself.
func switchedOn(args []string, flags string) bool {
	on := false
	for i, arg := range options(args) {
		name, _, joined := strings.Cut(arg, "=")
		if joined && among(name, flags) {
			return false
		}
		isValue := i > 0 && isFlag(args[i-1]) && !among(args[i-1], switches)
		on = on || among(arg, flags) && !isValue
	}
	return on
}
