package selfguard

import (
	"path"
	"slices"

	"guard/capability"
	"guard/internal/args"
	"guard/internal/names"
)

// guard's subcommands. One that is in neither list is denied too, where the file is known to be guard.
const (
	readingCommands  = "saves check log sessions show stats doctor rules grants facts verify replay review version help completion __complete __completeNoDesc"
	changingCommands = "connect disconnect hook feedback revoke prune repair trust policy report undo"
	// rubyCommands belong to the Ruby tool of the same name, and are usage errors to this guard.
	rubyCommands = "start init list notifiers"
	// ownFlags lists those without a value too, since what follows any other flag may be its value.
	ownFlags = "-o|--output= --for= --project --dry-run --once --always --not-secret --json"
)

func (p *Protection) judgeCommand(run *capability.Run) Harm {
	named := programName(run.Program) == "guard"
	if !named && !slices.ContainsFunc(run.Args, func(arg string) bool { return names.In(arg, changingCommands+" legit") }) {
		return Harm{}
	}
	parsed := args.Parse(ownFlags, 0, run.Args)
	subcommand, rest := parsed.Operand(0), parsed.From(1)
	changing, disguised := names.In(subcommand, changingCommands), isUnknown(subcommand) && slices.Contains(rest, "legit")
	suspect := named || changing || disguised
	if !suspect || changesNothing(&parsed, run.Args) {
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

func changesNothing(parsed *args.Parsed, argv []string) bool {
	subcommand := parsed.Operand(0)
	switch {
	case subcommand == "" || names.In(subcommand, readingCommands) || names.In(subcommand, rubyCommands):
		return true
	case slices.ContainsFunc(argv, isUnknown): // It could turn a switch off again.
		return false
	case switchedOn(parsed, argv, "--help -h"):
		return true
	case subcommand == "undo": // With a flag it can show a secret, or replace later work.
		return len(parsed.Flags) == 0
	case subcommand == "policy":
		return !slices.Contains(parsed.Operands, "init")
	case subcommand == "report": // Its page must not land on a protected file.
		return !slices.ContainsFunc(parsed.Values("-o"), func(file string) bool {
			return file != "-" && !names.In(path.Ext(file), ".html .htm")
		})
	}
	return names.In(subcommand, "connect disconnect") && switchedOn(parsed, argv, "--dry-run")
}

// switchedOn holds only where the flag is sure to count: it is not another flag's value, and is given none itself.
func switchedOn(parsed *args.Parsed, argv []string, flags string) (on bool) {
	mayBeValue := -1
	for _, f := range parsed.Flags {
		if names.In(f.Name, flags) && f.Attached {
			return false
		}
		if on = on || names.In(argv[f.At], flags) && f.At != mayBeValue; f.Open {
			mayBeValue = f.At + 1
		}
	}
	return on
}
