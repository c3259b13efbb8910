package classify_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"guard/classify"
	"guard/internal/limit"
)

func nested(open, inner, shut string, n int) string {
	return strings.Repeat(open, n) + inner + strings.Repeat(shut, n)
}

// numbered repeats a format with the numbers from 0.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func fed(command, input string) string { return command + " <<'EOF'\n" + input + "\nEOF\n" }

func file(name, text string) string { return fed("cat > "+name, text) }

// callTree defines functions that each call the next one twice.
func callTree(depth int) string {
	var b strings.Builder
	for i := range depth {
		fmt.Fprintf(&b, "f%d() { f%d; f%[2]d; }\n", i, i+1)
	}
	return b.String() + "f0"
}

// nestedShells starts shells inside one another, of which the innermost reads a variable.
func nestedShells(depth int) string {
	var b strings.Builder
	for i := range depth {
		fmt.Fprintf(&b, "sh <<'E%d'\n", i)
	}
	b.WriteString("echo $NAME")
	for i := range depth {
		fmt.Fprintf(&b, "\nE%d", depth-1-i)
	}
	return b.String()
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
		"block":         "{ " + strings.Repeat("a\n", 590_000) + "}",
		"statements":    strings.Repeat("a;", 1_000_000),
		"doubling":      "A=xxxxxxxx;" + strings.Repeat("A=$A$A;", 64),
		"array":         "A=(x);" + strings.Repeat(`A=("${A[@]}" "${A[@]}");`, 64),
		"braces":        "echo" + strings.Repeat(" {1..16000}", 1000),
		"calls":         callTree(40),
		"eval":          `x='eval "$x"'; eval "$x"`,
		"wrappers":      strings.Repeat("sudo ", 10_000) + "ls",
		"bytes":         "echo " + strings.Repeat("x", limit.CodeBytes),
		"open braces":   "echo " + strings.Repeat("{", 50_000),

		"python depth":           fed("python3", nested("(", "1", ")", 50_000)),
		"javascript depth":       fed("node", strings.Repeat("{", 100_000)),
		"javascript length":      fed("node", strings.Repeat("a/", limit.Tokens)),
		"ruby calls":             fed("ruby", strings.Repeat("a ", 50_000)),
		"perl depth":             fed("perl", nested("f(", "1", ")", 30_000)),
		"php depth":              fed("php", "<?php "+nested("[", "1", "]", 50_000)),
		"powershell assignments": fed("pwsh", strings.Repeat("$a=", 30_000)+"1"),
		"powershell additions":   fed("pwsh", strings.Repeat("$x+='a'\n", 30_000)),
		"cmd loops":              fed("cmd", strings.Repeat("for %a in (1 2) do ", 5_000)+"dir"),
		"awk program":            "awk '" + strings.Repeat("/a/{x=1} ", 20_000) + "'",
		"sed program":            "sed '" + nested("{", "p", "}", 100_000) + "'",
		"jq program":             "jq '" + strings.Repeat("env,", 50_000) + "1'",
		"xargs marker":           "echo " + strings.Repeat("a", 50_000) + " | xargs -I{} echo '" + strings.Repeat("{}", 25_000) + "'",
		"parallel marker":        "parallel echo '" + strings.Repeat("{}", 25_000) + "' ::: " + strings.Repeat("a", 50_000),
		"parallel sources":       "parallel ls" + strings.Repeat(" ::: a b", 12_000),
		"curl config":            fed("curl -K -", strings.Repeat("url = a.example\nheader = a\n", 4_000)),
		"flags and operands":     "cp" + strings.Repeat(" -f a", 20_000),
		"python flags":           "python" + strings.Repeat(" -u", 30_000),
		"unlisted flags":         "kubectl" + strings.Repeat(" -x y", 20_000),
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
		"shells":    nestedShells(40),
		"path":      "rm -r " + strings.Repeat("a/", 30_000),
		"flags":     "rm" + strings.Repeat(" -f", 50_000),

		"python":                 fed("python3", numbered("v%d = f('a', 1)\n", 20_000)),
		"python file":            file("deep.py", nested("(", "1", ")", 50_000)) + "python3 deep.py",
		"javascript":             fed("node", numbered("if (a) { v%d = 1 }\n", 10_000)),
		"powershell":             fed("pwsh", numbered("$v%d = 1\n", 10_000)),
		"archive":                "tar cf x.tar" + strings.Repeat(" a", 10_000),
		"sql depth":              fed("psql", "delete from t where "+nested("(", "a", ")", 50_000)),
		"sql dump":               fed("psql", numbered("insert into t values (%d);\n", 20_000)),
		"awk doubling":           "echo a | awk '{" + strings.Repeat(`gsub(/./, "&&");`, 5_000) + "print}' | sh",
		"sed doubling":           "echo a | sed '" + strings.Repeat("s/.*/&&/;", 5_000) + "' | sh",
		"jq variables":           "jq -n '" + strings.Repeat("env,", 25_000) + "1'",
		"make lines":             file("Makefile", "all:\n"+strings.Repeat("\tls\n", 25_000)) + "make",
		"make additions":         file("Makefile", strings.Repeat("A += some/file.o\n", 20_000)) + "make",
		"make patterns":          file("Makefile", "all:"+numbered(" t%d", 7_000)+"\n"+numbered("%%.p%d: %%.q\n\tls\n", 3_000)) + "make",
		"just depth":             file("justfile", "x := "+nested("(", "'a'", ")", 50_000)+"\nall:\n  echo {{x}}") + "just",
		"xargs template":         "echo" + strings.Repeat(" a", 25_000) + " | xargs -n1 ls" + strings.Repeat(" b", 25_000),
		"just attributes":        file("justfile", strings.Repeat("[a]\n", 100_000)+"all:\n  ls") + "just",
		"patch that nearly fits": fed("apply_patch", "*** Add File: f\n"+strings.Repeat("+a\n", 60_000)+"*** Update File: f\n@@\n"+strings.Repeat(" a\n", 30_000)+"-b") + "sh f",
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

func TestExcessiveArgumentsMeetALimit(t *testing.T) {
	paths := slices.Repeat([]any{"a.txt"}, limit.Steps+1)
	_, err := classifyIn(t.TempDir(), classify.Call{Kind: classify.MCP, Tool: "mcp__db__execute", Arguments: map[string]any{"paths": paths}})
	if _, ok := errors.AsType[*limit.Error](err); !ok {
		t.Errorf("got %v, want a limit", err)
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
		"find . -x ! | sh",
		"fish -c 'if a; set -l b (c <<E\n$(d) ${e} # f'; lua -e 'x = \"a{b}\"; os.execute(x .. os.getenv(\"HOME\"), [[/'",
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
