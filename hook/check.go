package hook

import (
	"time"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/host"
	"guard/internal/home"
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
func Check(command, dir string) Checked {
	j, err := checkCall(classify.Call{Tool: "Bash", Kind: classify.Shell, Dir: dir, Text: command})
	if err != nil {
		j.Decision = failure(err)
	}
	j.Findings = redactFindings(j.Findings)
	checked := Checked{Decision: j.Decision, Error: err != nil, Effects: []capability.Effect{}}
	for _, e := range j.Effects {
		if e.Capability != capability.ToolUse {
			e.Step, e.Action, e.Trail = redact.Brief(e.Step), redact.Brief(e.Action), redactEach(e.Trail)
			e.Target.Name, e.Target.Path = redact.Brief(e.Target.Name), redact.Brief(e.Target.Path)
			checked.Effects = append(checked.Effects, e)
		}
	}
	return checked
}

// checkCall heeds the grants in force, and uses up none of them.
func checkCall(call classify.Call) (judgement, error) {
	m, err := findMachine(home.Folders{})
	if err != nil {
		return judgement{}, err
	}
	book, err := ledger.OpenReadOnly(m.folders.Database())
	if err != nil {
		return judgement{}, err
	}
	defer book.Close()
	return m.judge(scene{
		call: call, start: call.Dir, facts: &capability.FactSet{}, grants: grantsOf(book, &host.Request{Call: call}), began: time.Now(),
	})
}
