package recipe_test

import (
	"testing"
	"time"

	"guard/capability"
	"guard/classify/internal/recipe"
	"guard/classify/internal/recipe/gnumake"
	"guard/classify/internal/recipe/just"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

// fuzzRunner checks that no file makes a runner panic, and that it finds the command of each seed's task "all".
func fuzzRunner(f *testing.F, name string, run func(s *scene.Step), seeds ...string) {
	dir, getenv := f.TempDir(), func(string) string { return "" }
	follow := func(text string) (lines []string) {
		setting := scene.Premises{
			World: world.New(dir, getenv, time.Now().Add(time.Hour)), Home: dir, Project: dir, Getenv: getenv, Facts: &capability.FactSet{},
			RunShell:   func(_ *scene.Step, code string, _ []string) { lines = append(lines, code) },
			RunProgram: func(_ *scene.Step, argv []string) { lines = append(lines, argv[0]) },
		}
		// An error is a limit, which any input may pass.
		_, _ = scene.Run(setting, dir, func(s *scene.Step) {
			s.Write(name, word.Clean(text))
			run(s)
		})
		return lines
	}
	for _, seed := range seeds {
		if lines := follow(seed); len(lines) == 0 || lines[len(lines)-1] != "tool a b" {
			f.Errorf("%q runs %q", seed, lines)
		}
		f.Add(seed)
	}
	f.Fuzz(func(_ *testing.T, text string) { follow(text) })
}

func FuzzMake(f *testing.F) {
	fuzzRunner(f, "Makefile", func(s *scene.Step) { gnumake.Run(s, nil, []string{"all"}, false) },
		"A := a.c\nA += b.c\nall: ; @tool $(A:.c=)\n",
		"define f\ntool $(foreach x,$(1),$(notdir d/$x))\nendef\nifeq (a,b)\nelse ifdef f\nall: x\n\t$(call f,a b)\nendif\n",
		"$(eval X ?= $(if $(filter a%,ab),a,c))\nall: Y != ls\na%:\n\ttool $(X) $(subst ll,b,$*)\n",
		"all: a b\n\ttool $(sort $(patsubst %,%,$(word 2,$^) $(or ,$(<F))))\n-include $(wildcard *.mk)\n",
	)
}

func FuzzJust(f *testing.F) {
	fuzzRunner(f, "justfile", func(s *scene.Step) { just.Run(s, "", "", []string{"all"}) },
		"x := if 'a' != \"b\" { 'a' } else { `ls` }\nalias all := one\n[no-cd]\none y=(env('Y', 'b')):\n  tool {{x}} {{ y }}\n",
		"set export\nimport? 'more.just'\nall: && (two 'a' '''b''')\n  #!/bin/sh\n  ls\ntwo +$rest:\n  @tool {{rest}}\n",
	)
}

func FuzzTaskfile(f *testing.F) {
	fuzzRunner(f, "Taskfile.yml", func(s *scene.Step) { recipe.Taskfile(s, "", []string{"all"}, nil) },
		"vars: {A: 'a', B: {sh: ls}}\ntasks:\n  all:\n    deps: [one]\n  one:\n    cmds:\n    - \"tool {{.A}} b\"\n",
		"tasks:\n  all:\n    cmds:\n      - |\n        ls\n      - cmd: >-\n          tool a\n          {{.B | default \"b\"}}\n",
	)
}

func FuzzTasks(f *testing.F) {
	fuzzRunner(f, "mise.toml", func(s *scene.Step) { recipe.Tasks("mise.toml:tasks").Run(s, "all", nil) },
		"[tasks]\nall.depends = ['one']\none = {run = ['ls {{arg()}}', 'tool a b'], env = {A = 1}}\n",
	)
}
