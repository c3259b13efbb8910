package filter

import (
	"strings"
	"testing"

	"guard/classify/internal/word"
)

// In these texts, what stands between « and » is marked.
const input = "PORT=3000\nAPI_KEY=«ab=cd»\n\n# note\n"

func marked(text string) string {
	parts := strings.Split(strings.ReplaceAll(text, "»", "«"), "«")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = Mark(0, parts[i])
	}
	return strings.Join(parts, "")
}

func check(t *testing.T, name string, f Func, text, want string) {
	t.Helper()
	if got, ok := f(marked(text)); !ok || got != marked(want) {
		t.Errorf("%s: got %q (%q), %v; want %q", name, Unmark(got), got, ok, want)
	}
}

var sedScripts = map[string]string{
	`s/=.*/=x/`:                 "PORT=x\nAPI_KEY=x\n\n# note\n",
	`/^#/d;/^$/d;s/[=]/:/2`:     "PORT=3000\nAPI_KEY=«ab»:«cd»\n",
	`2!d;s/\(.*\)=\(..\)$/\2&/`: "«cd»API_KEY=«ab=cd»\n",
	`2,$d`:                      "PORT=3000\n",
	`/port/I{p;q;}`:             "PORT=3000\nPORT=3000\n",
	`/API/,+1d;$a end`:          "PORT=3000\n# note\nend\n",
	`0,/=/s|=|/|;2q`:            "PORT/3000\nAPI_KEY=«ab=cd»\n",
}

func TestSed(t *testing.T) {
	for script, want := range sedScripts {
		check(t, script, ParseSed(script, Basic).Apply, input, want)
	}
	for _, script := range []string{"N", "s/a", "{p", `s/\(a\)\1/b/`, "s/" + word.Unknown + "/b/"} {
		if _, ok := ParseSed(script, Basic).Apply(input); ok {
			t.Errorf("%s: claims to know the output", script)
		}
	}
}

var awkPrograms = map[string]string{
	`NF > 1 {print $1}`:                                     "PORT\nAPI_KEY\n",
	`$1 == "API_KEY" {print $2, length($0); exit}`:          "«ab» 13\n",
	`/^#/ || !NF {next} {n++} END {print n}`:                "2\n",
	`NR == 2 {sub(/=..=/, ":"); print toupper($0)}`:         "API_KEY:«CD»\n",
	`BEGIN {OFS = "-"} $1 ~ /KEY$/ {$3 = "x"; print}`:       "API_KEY-«ab»-x\n",
	`NR < 3 {if ($2 > 99) printf "%.2s|", $2; else print}`:  "30|«ab»|",
	`NR == 2 {split($0, p, "_"); print substr(p[2], 4, 2)}`: "=«a»\n",
}

func TestAwk(t *testing.T) {
	for program, want := range awkPrograms {
		check(t, program, ParseAwk(program, map[string]string{"FS": "="}).Apply, input, want)
	}
	for _, program := range []string{`{while (1) print}`, `{print f($1)}`, `{print`, strings.Repeat("(", 100_000), strings.Repeat("1+", 100_000)} {
		if _, ok := ParseAwk(program, map[string]string{}).Apply(input); ok {
			t.Errorf("%.20s: claims to know the output", program)
		}
	}
}

func TestSimpleFilters(t *testing.T) {
	const object = `{"a": {"b": ["x", "«y»"]}, "c": 1}`
	for name, c := range map[string]struct {
		f          Func
		text, want string
	}{
		"grep sees marked text": {Grep{Patterns: []string{`b=c\|^#`}}.Apply, input, "API_KEY=«ab=cd»\n# note\n"},
		"grep context":          {Grep{Patterns: []string{"key"}, Fold: true, Before: 5, After: 1}.Apply, input, "PORT=3000\nAPI_KEY=«ab=cd»\n\n"},
		"grep keeps a part":     {Grep{Patterns: []string{`KEY=\K..`}, Syntax: Extended, Only: true}.Apply, input, "«ab»\n"},
		"grep whole words":      {Grep{Patterns: []string{"KEY", "note"}, Words: true}.Apply, input, "# note\n"},
		"cut fields":            {Cut{List: "2-", Delimiter: "=", OnlyDelimited: true}.Apply, input, "3000\n«ab=cd»\n"},
		"cut characters":        {Cut{List: "-8", Complement: true}.Apply, input, "0\n«ab=cd»\n\n\n"},
		"head bytes":            {End{Count: "19", Bytes: true}.Apply, input, "PORT=3000\nAPI_KEY=«a»"},
		"tail from a line":      {End{Count: "+4", Tail: true}.Apply, input, "# note\n"},
		"tr keeps marks":        {Translate{From: "[:lower:]", To: "A-Z"}.Apply, "x«y»", "X«Y»"},
		"tr deletes":            {Translate{From: "0-9", Delete: true, Complement: true}.Apply, input, "3000"},
		"jq path":               {Query{Program: `.a | .["b"][-1]`, Raw: true}.Apply, object, "«y»\n"},
		"jq changes":            {Query{Program: `del(.a) | .c = true`}.Apply, object, "{\n  \"c\": true\n}\n"},
	} {
		check(t, name, c.f, c.text, c.want)
	}
}

// fuzzMarks checks that marks do not change what a script does.
func fuzzMarks(f *testing.F, seeds map[string]string, parse func(script string) Func) {
	for script := range seeds {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		filter := parse(script)
		plain, plainOK := filter(Unmark(marked(input)))
		if got, ok := filter(marked(input)); ok && plainOK && Unmark(got) != Unmark(plain) {
			t.Errorf("got %q with marks and %q without", Unmark(got), plain)
		}
	})
}

func FuzzSed(f *testing.F) {
	fuzzMarks(f, sedScripts, func(script string) Func { return ParseSed(script, Basic).Apply })
}

func FuzzAwk(f *testing.F) {
	fuzzMarks(f, awkPrograms, func(program string) Func {
		awk := ParseAwk(program, map[string]string{"FS": "="})
		same := func(text string) string { return text }
		awk.Reach(Outside{Record: word.Unknown, Read: same, Variable: same, Run: func(_, in string) string { return in }, Write: func(string, string, bool) {}})
		return awk.Apply
	})
}

func FuzzGrepAndQuery(f *testing.F) {
	fuzzMarks(f, map[string]string{`(?<=Y=).*`: "", `[[:alpha:]]\{2\}`: "", `del(.a[0]) | .b = 1`: ""}, func(script string) Func {
		Query{Program: script}.Apply(`{"a": [1, {}]}`)
		return Grep{Patterns: []string{script}, Syntax: Extended, Only: true}.Apply
	})
}
