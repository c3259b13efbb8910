package hook

import (
	"time"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/hook/internal/judge"
	"guard/internal/home"
	"guard/internal/host"
	"guard/internal/redact"
	"guard/ledger"
)

// Checked is guard's view of one command, with secret values redacted.
type Checked struct {
	capability.Decision
	// Error marks a denial that came from guard's own failure.
	Error   bool                `json:"error"`
	Effects []capability.Effect `json:"effects"`
}

// Check judges a shell command as the first call of an agent session that began in dir.
// It runs nothing and records nothing.
func Check(command, dir string) Checked { return CheckUnder("", command, dir) }

// CheckUnder is [Check] with a draft, if that is not empty, in place of the user's policy file.
func CheckUnder(draft, command, dir string) Checked {
	j, err := checkCall(draft, classify.Call{Tool: "Bash", Kind: classify.Shell, Dir: dir, Text: command})
	if err != nil {
		j.Decision = judge.Failure(err)
	}
	j.Findings = redactFindings(j.Findings)
	checked := Checked{Decision: j.Decision, Error: judge.Failed(j.Decision), Effects: []capability.Effect{}}
	for _, e := range j.Effects {
		if e.Capability != capability.ToolUse {
			e.Step, e.Action, e.Trail = redact.Brief(e.Step), redact.Brief(e.Action), redactEach(e.Trail)
			e.Target.Name, e.Target.Path = redact.Brief(e.Target.Name), redact.Brief(e.Target.Path)
			e.Parts = redactEach(e.Parts)
			checked.Effects = append(checked.Effects, e)
		}
	}
	return checked
}

// checkCall heeds the grants in force, and uses up none of them.
func checkCall(draft string, call classify.Call) (j judge.Judgement, err error) {
	user, err := account.Find(home.Folders{})
	if err != nil {
		return j, err
	}
	l, err := ledger.OpenReadOnly(user.Database())
	if err != nil {
		return j, err
	}
	defer l.Close()
	lasting := l.LastingFacts()
	return (&judge.Judge{User: user, Draft: draft}).Judge(judge.Input{
		Call: call, Start: call.Dir, Facts: &capability.FactSet{}, Lasting: lasting, Began: time.Now(),
		Grants: judge.Grants{Ledger: l, Call: *identify(l, &host.Request{Call: call})},
	}), lasting.Err()
}
