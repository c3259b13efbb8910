package classify_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guard/classify"
	"guard/internal/limit"
)

func nested(open, inner, shut string, n int) string {
	return strings.Repeat(open, n) + inner + strings.Repeat(shut, n)
}

// callTree defines functions that each call the next one twice.
func callTree(depth int) string {
	var b strings.Builder
	for i := range depth {
		fmt.Fprintf(&b, "f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	return b.String() + "f0"
}

// excessive holds code past a limit, and large holds code that must still be judged.
func excessive() map[string]string {
	return map[string]string{
		"substitutions": nested("$(", "ls", ")", 100_000),
		"subshells":     strings.Repeat("( ", 200_000),
		"blocks":        nested("{ ", "ls;", " }; ", 300),
		"arithmetic":    "echo $((" + nested("(", "1", ")", 100_000) + "))",
		"sum":           "echo $((" + strings.Repeat("1+", 250_000) + "1))",
		"parameters":    "echo " + nested("${a:-", "x", "}", 100_000),
		"chain":         strings.Repeat("a&&", 150_000) + "a",
		"pipes":         strings.Repeat("a|", 250_000) + "a",
		"statements":    strings.Repeat("a;", 1_000_000),
		"doubling":      "A=xxxxxxxx;" + strings.Repeat("A=$A$A;", 64),
		"array":         "A=(x);" + strings.Repeat(`A=("${A[@]}" "${A[@]}");`, 64),
		"braces":        "echo" + strings.Repeat(" {1..16000}", 1000),
		"calls":         callTree(40),
		"eval":          `x='eval "$x"'; eval "$x"`,
		"wrappers":      strings.Repeat("sudo ", 10_000) + "ls",
		"bytes":         "echo " + strings.Repeat("x", limit.CodeBytes),
	}
}

func large() map[string]string {
	return map[string]string{
		"heredoc":   "cat > big.txt <<EOF\n" + strings.Repeat("some words on a line\n", 50_000) + "EOF",
		"commands":  strings.Repeat("echo hello; ls -l src | wc -l\n", 5_000),
		"operands":  "ls" + strings.Repeat(" some/file.txt", 50_000),
		"writes":    "for a in {1..60}; do for b in {1..60}; do echo $a >> log.txt; touch f$a.$b; done; done",
		"deletes":   "rm -f file{1..9000}",
		"variables": strings.Repeat("a=1; b=$a; [ -f x ] && c=$b$RANDOM\n", 5_000),
		"path":      "rm -r " + strings.Repeat("a/", 30_000),
		"flags":     "rm" + strings.Repeat(" -f", 50_000),
	}
}

func TestExcessiveCodeMeetsALimit(t *testing.T) {
	for name, code := range excessive() {
		t.Run(name, func(t *testing.T) {
			_, err := classifyIn(t.TempDir(), classify.Call{Kind: classify.Shell, Text: code})
			if _, ok := errors.AsType[*limit.Error](err); !ok {
				t.Errorf("got %v, want a limit", err)
			}
		})
	}
}

func TestLargeCodeIsJudgedToItsEnd(t *testing.T) {
	for name, code := range large() {
		t.Run(name, func(t *testing.T) {
			if len(commands(t, t.TempDir(), code+"\nlast", "last")) == 0 {
				t.Error("the last command was not reached")
			}
		})
	}
}

func TestScriptsThatRunEachOtherEnd(t *testing.T) {
	dir := t.TempDir()
	for name, code := range map[string]string{"a.sh": "sh ~/b.sh; . ~/a.sh; in-a", "b.sh": `sh ~/a.sh "x$1"; sh /dev/zero`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if len(commands(t, dir, "sh ~/a.sh", "in-a")) == 0 {
		t.Error("the script was not followed")
	}
}

func BenchmarkLimits(b *testing.B) {
	for _, table := range []map[string]string{excessive(), large()} {
		for name, code := range table {
			b.Run(name, func(b *testing.B) {
				for dir := b.TempDir(); b.Loop(); {
					_, _ = classifyIn(dir, classify.Call{Kind: classify.Shell, Text: code})
				}
			})
		}
	}
}

// FuzzClassify finds panics, and errors other than a limit, in the walker and the catalog.
func FuzzClassify(f *testing.F) {
	for _, seed := range []string{
		`a=(1 "2"); for x in "${a[@]:1}" ${b:-{1..3}}; do rm -rf "${x%/*}" <(ls) 2>&1; done`,
		`find . \( -name '*.o' -o ! -type d \) -exec rm {} + | xargs -I{} sh -c 'git -C {} push -f origin +a:b'`,
		"declare -A m=([k]=v); case $((m[k]++)) in a|*) printf '%5s\\x41' $'\\u1234' ;; esac; cat <<-E\n\t$x\n\tE",
		"f() { local a; getopts a:b o; read -a x; trap 'cd -' EXIT; }; f -a; git checkout -- :/ ':!x'; print -l ${(s/:/)x:h} *(.)",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, code string) {
		_, err := classifyIn(dir, classify.Call{Kind: classify.Shell, Text: code})
		if _, isLimit := errors.AsType[*limit.Error](err); err != nil && !isLimit {
			t.Error(err)
		}
	})
}
