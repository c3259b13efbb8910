package lang_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"guard/capability"
	"guard/classify/internal/lang"
	"guard/classify/internal/lang/parse"
	"guard/classify/internal/lang/windows"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// walk follows code on another machine, so that no disk is looked at. Each shell line becomes an effect of that name.
func walk(follow func(*scene.Step)) ([]capability.Effect, error) {
	getenv := func(string) string { return "" }
	setting := scene.Premises{
		World: world.New("/home/dev", getenv, time.Time{}), Home: "/home/dev", Getenv: getenv, Facts: &capability.FactSet{},
		RunShell:   func(s *scene.Step, code string, _ []string) { s.Affect(capability.ProgramRun, code, "") },
		RunProgram: func(s *scene.Step, argv []string) { s.Affect(capability.ProgramRun, strings.Join(argv, " "), "") },
	}
	done, err := scene.Run(setting, "/", func(s *scene.Step) { follow(s.On(&scene.Machine{Name: "box"})) })
	return done.Effects, err
}

func ran(effects []capability.Effect, command string) bool {
	return slices.ContainsFunc(effects, func(e capability.Effect) bool { return e.Target.Name == command })
}

// Programs that would take for ever to run are cut short so that what follows them still counts, or meet a limit.
func TestCostlyCodeHidesNothing(t *testing.T) {
	items := "[" + strings.Repeat("'a', 'b', ", 50) + "]"
	doubling := "def f0(): pass\n"
	for i := range 40 {
		doubling += "def f" + strings.Repeat("0", i+2) + "():" + strings.Repeat(" f"+strings.Repeat("0", i+1)+"();", 2) + "\n"
	}
	for name, code := range map[string]string{
		"nested loops":     "n = " + items + "\n[0 for a in n for b in n for c in n for d in n for e in n]",
		"doubling text":    "s = 'ab'\nfor i in " + items + ": s += s",
		"doubling list":    "s = [1]\nfor i in " + items + ": s = s + s",
		"doubling replace": "s = 'aa'\nfor i in " + items + ": s = s.replace('a', s)",
		"doubling calls":   doubling + "f" + strings.Repeat("0", 41) + "()",
		"doubling choices": "s = 'a'\nfor i in " + items + ": s = f'{s}{s}' if x else s + 'b'\nos.remove(s)",
		"doubling spread":  strings.ReplaceAll(strings.ReplaceAll(doubling, "():", "(*a):"), "();", "(*a, *a);") + "f" + strings.Repeat("0", 41) + "(1)",
		"recursion":        "def f(): f(); f()\nf()",
		"eval of itself":   "s = 'exec(s); exec(s)'\nexec(s)",
		"list in itself":   "a = []\na.append(a)\nprint(a, str(a), *a)",
		"long chain":       "x = 'a'" + strings.Repeat(" + 'a'", 20_000),
	} {
		effects, err := walk(func(s *scene.Step) { lang.Program{}.Inline(s, code+"\nos.system('after')") })
		_, limited := errors.AsType[*limit.Error](err)
		if endless := word.MatchAny("*calls *spread *itself *chain", name); !ran(effects, "after") && (!limited || !endless) {
			t.Errorf("%s: the last statement was not reached; error %v", name, err)
		}
	}
}

func TestTrailNamesTheLines(t *testing.T) {
	effects, _ := walk(func(s *scene.Step) {
		s.Write("/srv/tool.py", "import os\n\ndef go():\n    os.system('deep')\n")
		s.Write("/srv/main.py", "import tool\ntool.go()\n")
		lang.Program{}.File(s, "/srv/main.py")
	})
	want := []string{"box:/srv/main.py:1", "box:/srv/tool.py:4", "os.system"}
	if last := effects[len(effects)-1]; !slices.Equal(last.Trail, want) {
		t.Errorf("got the trail %q, want %q", last.Trail, want)
	}
}

// FuzzProgram checks that no code makes the evaluator panic, and that the same code always has the same effects.
func FuzzProgram(f *testing.F) {
	for language, code := range []string{
		"import os, re, argparse\nclass A(B):\n def f(self, *a, **k): return [x[1:] for x in os.listdir(a[0]) if x.endswith('.a')]\n" +
			"p = argparse.ArgumentParser(); p.add_argument('-a'); p.parse_args()\nwith open('%s' % A().f('a'), 'w') as f: print(re.sub('a', '', '{}'.format(1)), file=f)",
		"const {a = 1, ...b} = require('fs'); for (let c of [a].map(x => `${x}`)) try { fetch(c, {body: b}).then(r => r.text()) } catch { switch (a) { case 1: break } }",
		"class A < B; def f(a, k: 1) yield a[0, 2] end end; A.new.f('a') { |x| File.open(x, 'w') { |f| f << `#{x}` } }",
		`sub f { my ($a) = @_; open F, "<$a"; while (<F>) { s/a/b/; print STDERR join ",", split /,/ } } f(shift) unless $ENV{A}`,
		`function f($a = []) { foreach ($a as $k => $v) { $c = curl_init("{$v}"); curl_setopt($c, A, 1); echo curl_exec($c); } } f(array(1));`,
		`for _, d in ipairs({"a"}) do io.open(d, "w"):write(d .. "b") end`,
		`f <- function(x) system2("a", c(x)); f(1)`,
		"run(`a $(homedir())`)",
	} {
		f.Add(uint8(language), code)
	}
	f.Fuzz(func(t *testing.T, n uint8, code string) {
		program := lang.Program{Language: parse.Language(n) % (parse.Other + 1)}
		repeatable(t, func(s *scene.Step) { program.Inline(s, word.Clean(code)) })
	})
}

// FuzzWindows is FuzzProgram for PowerShell and cmd.
func FuzzWindows(f *testing.F) {
	f.Add(`function f([string]$a = 1) { gci "$($a.b)" -r | ? { $_.Name -eq 'a' } | % { [IO.File]::Delete($_) } > a }; f -a:@{k=1}, 2; & (iex 'a')`)
	f.Add(`set "A=b" & if not exist %A% (for /d %i in (a b) do rd /s %i) else echo ^& 2>&1 >>a | type b`)
	f.Add(`try { $h = @{a = 1, 2}; $h.a[0]++; switch -r ("$h") { 'a' { break } default { throw } } } catch { cd .. && rm @h } finally { exit }`)
	f.Add(`for ($i = 0; $i -lt $n; $i += 2) { $a, $b = ('{0}' -f $i).Substring(0, 1).Split('a') -replace 'a', '$1'; mv $a[-1] { $_ } }`)
	f.Add(`sc a.bat ":a` + "`n" + `shift & call :a %~dp0 %* & goto %1"; cmd /c a b; gc a.bat | select -First 1 | sls a | ni -Type d`)
	f.Add(`for /f "delims=" %i in ('dir /b') do (if /i "%~ni"==!a:~1! (call del "%i") else start "" /d a rd<b)`)
	f.Fuzz(func(t *testing.T, code string) {
		repeatable(t, func(s *scene.Step) { windows.PowerShell(s, word.Clean(code)) })
		repeatable(t, func(s *scene.Step) { windows.Cmd(s, word.Clean(code), true) })
	})
}

func repeatable(t *testing.T, follow func(*scene.Step)) {
	first, _ := walk(follow)
	second, _ := walk(follow)
	if !slices.EqualFunc(first, second, func(a, b capability.Effect) bool { return a.Capability == b.Capability && a.Target == b.Target }) {
		t.Errorf("got %v, and then %v", first, second)
	}
}
