//go:build pwsh

package classify_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"guard/capability"
	"guard/classify"
)

// pwshRunner runs each program of a file in a scope of its own, and prints the argument lists of its calls of rec.
// To the reader, rec is an unknown program, and so is coin, whose result decides branches that it cannot.
const pwshRunner = `
function rec { [void]$global:ran.Add([string[]]@($args | ForEach-Object { $_ } | Where-Object { $null -ne $_ })) }
function coin { ($global:tosses++) % 3 -eq 0 }
foreach ($program in Get-Content -Raw $args[0] | ConvertFrom-Json) {
  $global:ran = [Collections.ArrayList]::new()
  $Error.Clear()
  try { & ([scriptblock]::Create($program)) *> $null } catch { }
  ConvertTo-Json -Compress -Depth 4 @{Ran = $global:ran; Failed = [bool]($Error | Where-Object { "$_" -ne 'stop' })}
}`

const pwshVariables = `$a = 'x y'; $b = 'p/q.r'; $c = ''; $u = $null; $n = 2; $l = 'one', 'two 2', 'three'; $h = @{Name = 'k'; Deep = $true}
function f($Name = 'none', [switch]$Deep, $Other) { rec in-f "$Name" "$Deep" "$Other"; $c = $Name }
`

// pwshGrammar generates harmless programs of quoting, operators, parameters, pipelines and control flow.
type pwshGrammar struct{ grammar }

// fill replaces <A> by an argument, <S> by a statement, <V> by a variable, <T> by a text and <C> by a condition.
func (g pwshGrammar) fill(depth int, templates ...string) string {
	var b strings.Builder
	for template := g.pick(templates...); ; {
		before, after, found := strings.Cut(template, "<")
		if b.WriteString(before); !found {
			return b.String()
		}
		part := map[byte]func(int) string{'A': g.argument, 'S': g.statement, 'T': g.text, 'C': g.condition, 'V': g.variable}[after[0]]
		b.WriteString(part(depth - 1))
		template = after[len("A>"):]
	}
}

func (g pwshGrammar) variable(int) string { return g.pick("a", "b", "c", "A") }

func (g pwshGrammar) text(depth int) string {
	if depth <= 0 || g.IntN(2) == 0 {
		return g.fill(0, `'s t'`, `'it''s'`, `''`, `$<V>`, `"$<V>"`, `"${<V>}k"`, `"q""`+"`\"`$"+`\"`, `"$<V>.m"`, `$l[1]`, `$l[-1]`,
			`$h.Name`, `$h['name']`, `"$l"`, `"$u"`, `"$n"`, `"$($l.Count)"`, `"$($n * 3 - 1)"`)
	}
	return g.fill(depth, `(<T> + <T>)`, `"-$($<V> + $n)-"`, `(<T>).ToUpper()`, `(<T>).Trim('x', 'p')`, `(<T>).Replace('q', 'z')`, `('{1}:{0}' -f <T>, <T>)`,
		`(<T> -replace '[a-p]', '_')`, `(<T> -replace '(.)\.(.)', '$2$1')`, `(<T> -split ' ')[0]`, `(<T>).Split('/')[-1]`, `($l -join <T>)`,
		`$(if (<C>) { <T> } else { <T> })`, `((<C>) ? <T> : <T>)`, `($u ?? <T>)`, `(Join-Path d ('e' + <T>))`, `(Split-Path ('d/e' + <T>) -Leaf)`,
		`"$(($l | Where-Object { $_ -like 't*' } | ForEach-Object { $_ + $<V> }) -join ',')"`, `"$(($l | Select-Object -First 2).Length)"`)
}

func (g pwshGrammar) argument(depth int) string {
	return g.fill(depth+1, `k`, `k.m`, `$<V>\k`, `k$<V>`, `k'l m'`, "k` l", `"$<V>"\k`, `$h.Name\k`, `$l`, `@l`, `$u`, `$n`, `--k=$<V>`, `<T>`, `<T>`, `<T>`)
}

func (g pwshGrammar) condition(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		return g.fill(depth, `(<C>) -and (<C>)`, `(<C>) -or (<C>)`, `-not (<C>)`, `!(<C>)`)
	}
	return g.fill(1, `coin`, `$<V>`, `$u`, `$l`, `<T> -eq <T>`, `<T> -cne <T>`, `<T> -like '*X*'`, `<T> -match '^p'`, `$l -contains <T>`,
		`<T> -in $l`, `$n -lt 3`, `$n -eq '2'`, `$null -eq $<V>`, `[string]::IsNullOrEmpty(<T>)`, `(<T>).StartsWith('x')`, `$h.Deep`, `$l -eq 'one'`)
}

func (g pwshGrammar) statement(depth int) string {
	if depth <= 0 || g.IntN(3) == 0 {
		return g.fill(3, `rec <A>`, `rec <A> <A>`, `rec <A> <A>`, `$<V> = <T>`, `$<V> += <T>`, `$l += <T>`, `$l = <T>, <T>`, `$n++`, `$n *= 2`,
			`$h.Name = <T>`, `$<V>, $<V> = <T>, <T>`, `f <T> <T>`, `f -O <T> <T> -De`, `f -Deep:$false -N <T>`, `f @h`, `Invoke-Expression 'rec $<V>'`,
			`$env:GUARD_K = 'v' + <T>; rec $env:GUARD_K`)
	}
	return g.fill(depth, `<S>; <S>`, "<S>\n<S>", `if (<C>) { <S> }`, `if (<C>) { <S> } elseif (<C>) { <S> } else { <S> }`, `& { <S> }`, `. { <S> }`,
		`foreach ($<V> in <T>, <T>) { <S> }`, `foreach ($x in $l) { if (<C>) { break }; <S> }`, `foreach ($x in 1..2) { if (<C>) { continue }; <S> }`,
		`& { for ($i = 0; $i -lt 2; $i++) { rec $l[$i]; <S> } }`, `& { $j = 0; do { $j++; <S> } until ($j -ge 2) }`, `& { if (<C>) { return }; <S> }`,
		`switch -Wildcard (<T>) { 'x*' { <S> } '*y' { <S>; break } default { <S> } }`, `$l | ForEach-Object { rec $_; <S> }`,
		`<T>, <T> | Where-Object { $_ } | % { rec $_ }`, `try { if (<C>) { throw 'stop' }; <S> } catch { <S> } finally { <S> }`)
}

type pwshRun struct {
	Ran    [][]string
	Failed bool
}

func runPwsh(t *testing.T, dir string, programs []string) []pwshRun {
	t.Helper()
	encoded, _ := json.Marshal(programs)
	for name, text := range map[string]string{"programs.json": string(encoded), "run.ps1": pwshRunner} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-File", "run.ps1", "programs.json")
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	cmd.Env = []string{
		"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT"),
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("pwsh: %v", err)
	}
	var runs []pwshRun
	for line := range strings.Lines(string(out)) {
		var run pwshRun
		if err := json.Unmarshal([]byte(line), &run); err != nil {
			t.Fatalf("unreadable record %q: %v", line, err)
		}
		runs = append(runs, run)
	}
	if len(runs) != len(programs) {
		t.Fatalf("pwsh ran %d of %d programs", len(runs), len(programs))
	}
	return runs
}

func TestTheReaderPredictsWhatPowerShellRuns(t *testing.T) {
	dir := t.TempDir()
	var sources []string
	for seed := range uint64(*programs) {
		g := pwshGrammar{grammar{rand.New(rand.NewPCG(seed, 2))}}
		sources = append(sources, pwshVariables+g.statement(3)+"\n"+g.statement(2)+"\nrec $a $b $c")
	}
	total, exact, failed, sure := 0, 0, 0, 0
	for seed, run := range runPwsh(t, dir, sources) {
		// After an error, such as a method of $null, PowerShell skips a statement that the reader walks.
		if run.Failed {
			failed++
			continue
		}
		code := sources[seed][len(pwshVariables):]
		result, err := classifyIn(dir, classify.Call{Kind: classify.PowerShell, Text: sources[seed]})
		if err != nil {
			t.Fatalf("seed %d: %v:\n%s", seed, err, code)
		}
		var predicted [][]string
		for _, e := range result.Effects {
			if e.Capability != capability.ProgramRun || e.Run.Program != "rec" {
				continue
			}
			predicted = append(predicted, e.Run.Args)
			if e.Possible || strings.Contains(strings.Join(e.Run.Args, ""), "…") || strings.Contains(code, "coin") {
				continue
			}
			if sure++; !slices.ContainsFunc(run.Ran, func(ran []string) bool { return slices.Equal(ran, e.Run.Args) }) {
				t.Errorf("seed %d: %q was taken for sure, but pwsh ran %q:\n%s", seed, e.Run.Args, run.Ran, code)
				break
			}
		}
		for _, ran := range run.Ran {
			total++
			if slices.ContainsFunc(predicted, func(p []string) bool { return slices.Equal(p, ran) }) {
				exact++
			} else if !slices.ContainsFunc(predicted, func(p []string) bool { return covers(p, ran) }) {
				t.Errorf("seed %d: pwsh ran %q, which is not among %q:\n%s", seed, ran, predicted, code)
				break
			}
		}
	}
	t.Logf("%d of %d argument lists were predicted exactly, and %d sure ones ran; %d programs failed", exact, total, sure, failed)
	if exact*10 < total*9 || failed*5 > len(sources) {
		t.Error("under 90% were predicted exactly, or over a fifth of the programs failed: that shows nothing")
	}
}
