package classify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 300, "how many programs to compare with bash")

// recorder is the only command of the generated programs. To the walker it is an unknown program.
// Its status depends on its arguments, so that both sides of branches are taken.
const recorder = `rec() { printf '%s\0' "$#" "$@" >&9; local all="$*"; return $(( ${#all} % 2 )); }
exec 9>&1 >/dev/null 2>&1 </dev/null
`

const variables = `a='x y'; b=p/q.r; c=; unset u; n=2; l=(one 'two 2' three); set -- first 'second one'
f() { local a=$1; rec in-f "$a" $2; c=$a; }
`

// grammar generates harmless programs of quoting, expansion and control flow.
type grammar struct{ *rand.Rand }

func (g grammar) pick(options ...string) string { return options[g.IntN(len(options))] }

// fill replaces <W> by a word, <S> by a statement, <V> by a variable and <E> by an expansion.
func (g grammar) fill(template string, depth int) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(template, "<")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		switch template = after[min(2, len(after)):]; {
		case strings.HasPrefix(after, "W>"):
			b.WriteString(g.word(depth - 1))
		case strings.HasPrefix(after, "S>"):
			b.WriteString(g.statement(depth - 1))
		case strings.HasPrefix(after, "V>"):
			b.WriteString(g.pick("a", "b", "c", "u"))
		case strings.HasPrefix(after, "E>"):
			b.WriteString(g.expansion(depth - 1))
		default:
			b.WriteString("<")
			template = after
		}
	}
}

func (g grammar) expansion(depth int) string {
	if depth > 0 && g.IntN(3) == 0 {
		return g.fill(g.pick(`${<V>:-<W>}`, `${<V>:+<W>}`, `${<V>-<W>}`, `$(echo x<W>)`, `$(printf '%s-' <W> <W>)`, `$(rec <W> >/dev/null && echo y || echo n)`), depth)
	}
	return g.fill(g.pick(`$<V>`, `${<V>}`, `${<V>%.*}`, `${<V>##*/}`, `${<V>#?}`, `${<V>%%[/ ]*}`, `${<V>/x/z}`, `${<V>//q/}`, `${#<V>}`, `${<V>:1:2}`,
		`${<V>^^}`, `${l[@]}`, `${l[*]}`, `${l[1]}`, `${l[-1]}`, `${#l[@]}`, `${l[@]:1}`, `$@`, `$*`, `${1}`, `${2}`, `$#`, `$((n+1))`, `${<V>:=d}`), depth)
}

func (g grammar) word(depth int) string {
	var b strings.Builder
	for range 1 + g.IntN(2) {
		b.WriteString(g.fill(g.pick(`k`, `.m`, `'s t'`, `''`, `""`, `\ `, `"q\"\\\x"`, `$'\x41\t'`, `{1,2}`, `\*`, `.no*`, `<E>`, `"<E>"`, `"<E>"`, `"-<E>-"`), depth))
	}
	return b.String()
}

func (g grammar) statement(depth int) string {
	if depth <= 0 || g.IntN(3) == 0 {
		return g.fill(g.pick(`rec <W>`, `rec <W> <W>`, `rec <W> <W>`, `<V>=<W>`, `<V>+=<W>`, `l+=(<W>)`, `l=(<W> <W>)`, `f <W> <W>`, `shift`, `set -- <W> <W>`,
			`unset <V>`, `n=$((n*2))`, `read -r <V> <V> <<< "k <E>"`, `[ -n "<E>" ]`, `[[ <W> == *x* ]]`, `eval 'rec <V>'`, `IFS=/`), 2)
	}
	return g.fill(g.pick(`<S>; <S>`, `<S>; <S>`, `<S> && { <S>; }`, `<S> || { <S>; }`, `( <S> )`, `! { <S>; }`, `if <S>; then <S>; else <S>; fi`,
		`for <V> in <W> <W>; do <S>; done`, `for <V> in <W> z; do <S> && break; <S>; done`, `case <W> in x*) <S> ;; *.r|k) <S> ;; *) <S> ;; esac`,
		`{ for i in 1 2; do <S> || continue; <S>; done; }`, `( j=0; while [ $j -lt 2 ]; do j=$((j+1)); <S>; done )`, `true | { <S>; }`), depth)
}

func runBash(t *testing.T, bash, dir, code string) [][]string {
	t.Helper()
	cmd := exec.Command(bash, "--norc", "-c", recorder+code)
	cmd.Dir, cmd.Env = dir, []string{"PATH=", "HOME=" + dir}
	out, _ := cmd.Output() // The status is that of the program's last command.
	var all [][]string
	for fields := strings.Split(string(out), "\x00"); len(fields) > 1; {
		var n int
		if _, err := fmt.Sscan(fields[0], &n); err != nil {
			t.Fatalf("unreadable record %q of:\n%s", out, code)
		}
		all, fields = append(all, fields[1:1+n]), fields[1+n:]
	}
	return all
}

// covers reports whether a prediction agrees with what ran, up to the first part that it marks unknown.
func covers(predicted, ran []string) bool {
	known, _, open := strings.Cut(strings.Join(predicted, "\x00"), "…")
	return open && strings.HasPrefix(strings.Join(ran, "\x00")+"\x00", known)
}

func TestTheWalkerPredictsWhatBashRuns(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil || exec.Command(bash, "-c", "((BASH_VERSINFO >= 5))").Run() != nil {
		t.Skip("needs bash 5")
	}
	dir := t.TempDir()
	total, exact := 0, 0
	for seed := range uint64(*programs) {
		g := grammar{rand.New(rand.NewPCG(seed, 1))}
		code := variables + g.statement(3) + "\n" + g.statement(2) + "\nrec \"$a\" $b \"$c\""
		predicted := commands(t, dir, code, "rec")
		for _, ran := range runBash(t, bash, dir, code) {
			total++
			if slices.ContainsFunc(predicted, func(p []string) bool { return slices.Equal(p, ran) }) {
				exact++
			} else if !slices.ContainsFunc(predicted, func(p []string) bool { return covers(p, ran) }) {
				t.Errorf("seed %d: bash ran %q, which is not among %q:\n%s", seed, ran, predicted, code[len(variables):])
				break
			}
		}
	}
	t.Logf("%d of %d argument lists were predicted exactly", exact, total)
	if exact*10 < total*9 {
		t.Error("under 90% were predicted exactly: marking everything unknown is no prediction")
	}
}
