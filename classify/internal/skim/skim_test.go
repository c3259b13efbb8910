package skim_test

import (
	"testing"
	"time"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/skim"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// FuzzCode finds panics in the skim of calls.
func FuzzCode(f *testing.F) {
	f.Add(`d = path.join(os.homedir(), "a{b}"); /* c */ x = /["]/; rmSync(d, {recursive: true}); require("./e"); from .f import g`)
	f.Add("run(`rm -rf /`); system 'a', \"b\\")
	f.Fuzz(func(t *testing.T, code string) {
		setting := scene.Premises{
			World: world.New("/", func(string) string { return "" }, time.Time{}), Facts: &capability.FactSet{},
			RunShell: func(*scene.Step, string, []string) {}, RunProgram: func(*scene.Step, []string) {},
		}
		done, err := scene.Run(setting, "/", func(s *scene.Step) {
			s = s.On(&scene.Machine{Name: "box"})
			s.Skim(func() { skim.Code(s, word.Clean(code), "// /* # --") })
		})
		for _, e := range done.Effects {
			if err == nil && !e.Possible && e.Capability != capability.CodeSkimmed {
				t.Errorf("a skim is sure of %+v", e)
			}
		}
	})
}
