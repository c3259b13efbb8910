package classify_test

import (
	"path/filepath"
	"testing"

	"guard/capability"
	"guard/classify"
)

// classifyIn classifies a call as the first of an agent session in an empty project.
func classifyIn(dir string, call classify.Call) (classify.Result, error) {
	call.Dir = filepath.Join(dir, "project")
	setting := classify.Setting{Home: dir, Start: call.Dir, Getenv: func(string) string { return "" }, Facts: &capability.FactSet{}}
	return classify.Open(setting).Classify(call)
}

// commands returns the argument lists with which the code may run a program.
func commands(t *testing.T, dir, code, program string) [][]string {
	t.Helper()
	result, err := classifyIn(dir, classify.Call{Kind: classify.Shell, Text: code})
	if err != nil {
		t.Fatalf("%v:\n%s", err, code)
	}
	var all [][]string
	for _, e := range result.Effects {
		if e.Capability == capability.ProgramRun && e.Run.Program == program {
			all = append(all, e.Run.Args)
		}
	}
	return all
}
