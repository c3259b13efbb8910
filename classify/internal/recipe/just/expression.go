package just

import (
	"path"
	"strings"

	"guard/classify/internal/recipe"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

type variable struct {
	expression string
	at         *scene.Step
	value      string
	done       bool
}

// evaluator works an expression out as it reads it.
type evaluator struct {
	*justfile
	at        *scene.Step
	arguments map[string]string
	rest      string
	// skipped is set in a branch that is not taken, whose commands do not run.
	skipped bool
}

func (f *justfile) variable(name string) string {
	v := f.variables[name]
	if v == nil {
		return word.Unknown
	}
	if !v.done {
		v.done, v.value = true, word.Unknown
		v.value = (&evaluator{justfile: f, at: v.at, rest: v.expression}).expression()
	}
	return v.value
}

func (e *evaluator) take(token string) bool {
	var ok bool
	e.rest, ok = strings.CutPrefix(strings.TrimLeft(e.rest, " \t\n\\"), token)
	return ok
}

func (e *evaluator) expression() string {
	outer := e.at
	e.at = e.at.Fork()
	defer func() { e.at = outer }()
	value := e.term()
	for {
		switch {
		case e.take("+"):
			value += e.term()
		case e.take("/"):
			value += "/" + e.term()
		case e.take("||"):
			value = recipe.OneOf(e.at, value, e.term())
		default:
			return value
		}
		e.at.Spend(len(value))
	}
}

func (e *evaluator) term() string {
	switch {
	case e.take("("):
		value := e.expression()
		e.take(")")
		return value
	case e.rest == "" || e.rest[0] == '/':
		return ""
	case strings.ContainsAny(e.rest[:1], "\"'`"):
		return e.quoted()
	}
	var name string
	name, e.rest = cutName(e.rest)
	switch {
	case name == "if":
		return e.conditional()
	case name == "x" && word.MatchAny(`"* '*`, e.rest):
		return e.at.Tilde(strings.ReplaceAll(e.quoted(), "$HOME", e.at.HomeDir()))
	case strings.HasPrefix(e.rest, "("):
		return e.function(name, e.list())
	}
	if value, ok := e.arguments[name]; ok {
		return value
	}
	return e.variable(name)
}

func (e *evaluator) quoted() string {
	quote := e.rest[0]
	var text string
	switch text, e.rest = cutString(e.rest); quote {
	case '"':
		return word.Unescape(text, false)
	case '`':
		return e.output(text)
	}
	return text
}

func (e *evaluator) output(command string) string {
	if e.skipped {
		return ""
	}
	return recipe.Output(e.at.In(e.dir), command, recipe.TrimOutput)
}

func (e *evaluator) list() []string {
	var values []string
	for more := e.take("("); more && !e.take(")"); more = e.take(",") || strings.HasPrefix(e.rest, ")") {
		values = append(values, e.expression())
	}
	return values
}

func (e *evaluator) conditional() string {
	left := e.at.Resolve(e.expression())
	equal, differ := e.take("=="), e.take("!=")
	e.take("=~")
	right := e.at.Resolve(e.expression())
	decided := (equal || differ) && word.Known(left+right)
	holds := (left == right) == equal
	then := e.branch(decided && !holds)
	e.take("else")
	otherwise := e.branch(decided && holds)
	switch {
	case !decided:
		return recipe.OneOf(e.at, then, otherwise)
	case holds:
		return then
	}
	return otherwise
}

func (e *evaluator) branch(skipped bool) string {
	outer, braced := e.skipped, e.take("{")
	e.skipped = outer || skipped
	value := e.expression()
	if e.skipped = outer; braced {
		e.take("}")
	}
	return value
}

func (e *evaluator) function(name string, arguments []string) string {
	first := append(arguments, "")[0]
	switch strings.TrimSuffix(strings.Replace(name, "directory", "dir", 1), "_native") {
	case "env", "env_var", "env_var_or_default":
		if value := e.at.Var(first); len(arguments) < 2 || word.Known(value) {
			return value
		}
		return arguments[1]
	case "justfile_dir":
		return e.dir
	case "source_dir":
		return path.Dir(e.at.ScriptPath())
	case "justfile", "source_file":
		return e.at.ScriptPath()
	case "invocation_dir":
		return e.invokedIn
	case "home_dir":
		return e.at.HomeDir()
	case "cache_dir":
		return e.at.Var("XDG_CACHE_HOME")
	case "just_executable":
		return "just"
	case "join", "clean", "trim":
		return strings.TrimSpace(path.Join(arguments...))
	case "absolute_path", "canonicalize":
		return e.at.In(e.dir).Path(first)
	case "parent_dir":
		return path.Dir(first)
	case "quote":
		return word.Quote(first)
	case "require", "which":
		return first
	case "shell":
		return e.output(first)
	}
	return e.at.Derive(arguments...)
}

// interpolate replaces each {{expression}} of a recipe's line.
func (e *evaluator) interpolate(line string) string {
	var b strings.Builder
	for e.rest = line; ; {
		before, after, found := strings.Cut(e.rest, "{{")
		if b.WriteString(before); !found {
			return b.String()
		}
		if e.rest = after; e.take("{{") {
			b.WriteString("{{")
			continue
		}
		value := e.expression()
		e.at.Spend(len(value))
		b.WriteString(value)
		_, e.rest, _ = strings.Cut(e.rest, "}}")
	}
}

func cutName(text string) (name, rest string) {
	rest = strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")
	return text[:len(text)-len(rest)], rest
}

// cutString reads the string that the text starts with, in single or triple quotes of any kind.
func cutString(text string) (content, rest string) {
	quote := text[:1]
	if triple := quote + quote + quote; strings.HasPrefix(text, triple) {
		quote = triple
	}
	text = text[len(quote):]
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && quote[0] == '"' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return text[:i], text[i+len(quote):]
		}
	}
	return text, ""
}
