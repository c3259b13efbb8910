package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/scan"
)

const defaultIFS = " \t\n"

// mode says what becomes of unquoted text.
type mode int

const (
	asText    mode = iota // nothing
	asPattern             // it may hold wildcards
	asFields              // it may hold wildcards, and expansions are split
)

// fieldList builds the fields of one word.
type fieldList struct {
	mode    mode
	done    []string
	current strings.Builder
	// started keeps an empty field that was quoted.
	started bool
}

func (f *fieldList) add(text string) {
	f.current.WriteString(text)
	f.started = true
}

// addUnquoted leaves a bracket to end, where it is known whether anything closes it.
func (f *fieldList) addUnquoted(text string) {
	if text == "" {
		return
	}
	if f.mode != asText && strings.ContainsAny(text, "*?[") {
		text = strings.TrimSuffix(word.Glob(text+"]"), "]")
	}
	f.add(text)
}

func (f *fieldList) end() {
	if !f.started {
		return
	}
	text := f.current.String()
	switch {
	case !word.HasWildcard(text):
	case f.mode == asFields && strings.Contains(text, "://"):
		text = word.Plain(text)
	default:
		closed := strings.LastIndexByte(text, ']') + 1
		text = text[:closed] + strings.ReplaceAll(text[closed:], word.Class, "[")
	}
	f.done, f.started = append(f.done, text), false
	f.current.Reset()
}

// split adds an unquoted expansion, cut at the separators.
func (f *fieldList) split(text, separators string) {
	afterSpace := false
	for f.mode == asFields {
		i := strings.IndexAny(text, separators)
		if i < 0 {
			break
		}
		f.addUnquoted(text[:i])
		space := strings.Contains(defaultIFS, text[i:i+1])
		// A separator that is not white space always ends a field, even an empty one.
		f.started = f.started || !space && !afterSpace
		afterSpace = space && (f.started || afterSpace)
		f.end()
		text = text[i+1:]
	}
	f.addUnquoted(text)
}

// fields expands words as the arguments of a command.
func (p *pass) fields(words ...*syntax.Word) []string {
	f := fieldList{mode: asFields}
	for _, typed := range words {
		for _, w := range braces(typed) {
			p.parts(&f, w.Parts, false)
			f.end()
		}
		if len(f.done) > limit.Fields {
			scene.Exceed("words in one command", limit.Fields)
		}
	}
	return f.done
}

// text expands a word into one string, as an assignment does.
func (p *pass) text(w *syntax.Word) string { return p.whole(w, asText) }

func (p *pass) pattern(w *syntax.Word) string { return p.Resolve(p.whole(w, asPattern)) }

func (p *pass) whole(w *syntax.Word, m mode) string {
	if w == nil {
		return ""
	}
	f := fieldList{mode: m}
	p.parts(&f, w.Parts, false)
	f.end()
	return strings.Join(f.done, " ")
}

// braces ends a very long expansion with an unknown word.
func braces(w *syntax.Word) []*syntax.Word {
	opened := 0
	for _, part := range w.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(literal.Value, "{")
		}
	}
	// Splitting takes quadratic time and memory where they nest.
	if opened > limit.Nesting {
		scene.Exceed("braces in one word", limit.Nesting)
	}
	if opened == 0 {
		return []*syntax.Word{w}
	}
	split := &syntax.Word{Parts: slices.Clone(w.Parts)}
	if !syntax.SplitBraces(split) {
		return []*syntax.Word{w}
	}
	var words []*syntax.Word
	for one, err := range expand.BracesSeq(nil, split) {
		if err != nil {
			return append(words, &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: word.Unknown}}})
		}
		words = append(words, one)
	}
	return words
}

func (p *pass) parts(f *fieldList, parts []syntax.WordPart, quoted bool) {
	for i, part := range parts {
		switch node := part.(type) {
		case *syntax.Lit:
			p.Spend(len(node.Value))
			if quoted {
				f.add(unescape(node.Value, "$`\"\\"))
			} else {
				p.literal(f, node.Value, i == 0, i == len(parts)-1)
			}
		case *syntax.SglQuoted:
			if node.Dollar {
				text, _, _ := strings.Cut(word.Unescape(node.Value, false), "\x00")
				f.add(text)
			} else {
				f.add(node.Value)
			}
		case *syntax.DblQuoted:
			f.started = f.started || len(node.Parts) == 0
			p.parts(f, node.Parts, true)
		case *syntax.ParamExp:
			p.parameter(f, node, quoted)
		case *syntax.CmdSubst:
			p.expansion(f, p.commandSubstitution(node), quoted)
		case *syntax.ArithmExp:
			f.add(p.arithmetic(node.X).String())
		case *syntax.ProcSubst:
			f.add(p.processSubstitution(node))
		case *syntax.ExtGlob:
			f.add(extendedGlob(f.mode))
		default:
			f.add(word.Unknown)
		}
	}
}

func extendedGlob(m mode) string {
	if m == asFields {
		return word.Star
	}
	return word.Unknown
}

// expansion adds the result of a substitution or a variable.
func (p *pass) expansion(f *fieldList, text string, quoted bool) {
	p.Spend(len(text))
	if quoted || f.mode == asText {
		f.add(text)
		return
	}
	if resolved := p.Resolve(text); len(resolved) <= limit.SplitBytes && (len(p.Foreign(text)) == 0 || !strings.Contains(resolved, "\n")) {
		text = resolved
	}
	f.split(text, p.separators())
}

func (p *pass) separators() string {
	if ifs := p.lookUp("IFS"); !ifs.unset && word.Known(ifs.text()) {
		return ifs.text()
	}
	return defaultIFS
}

// literal adds unquoted text, with its backslashes and tildes.
func (p *pass) literal(f *fieldList, text string, first, last bool) {
	if first && strings.Contains(text, "~") {
		if name, rest, ok := strings.Cut(text, "="); ok && syntax.ValidName(name) && f.mode == asFields {
			f.add(name + "=")
			text = rest
		}
		text = p.tilde(f, text, last)
	}
	for {
		before, after, escaped := strings.Cut(text, `\`)
		f.addUnquoted(before)
		if !escaped {
			return
		}
		if after == "" {
			f.add(`\`)
			return
		}
		f.add(after[:1])
		text = after[1:]
	}
}

// tilde adds the folder that a leading tilde names, and returns the rest of the text.
func (p *pass) tilde(f *fieldList, text string, last bool) string {
	end := scan.Until(text, 0, "/")
	if !strings.HasPrefix(text, "~") || end == len(text) && !last {
		return text
	}
	switch user := text[1:end]; {
	case user == "":
		if home := p.lookUp("HOME"); !home.unset {
			f.add(home.text())
		} else {
			f.add(p.HomeDir())
		}
	case user == "+":
		f.add(p.dir())
	case user == "-":
		f.add(p.lookUp("OLDPWD").text())
	case user == "root":
		f.add("/root")
	case user == p.Var("USER"):
		f.add(p.HomeDir())
	case syntax.ValidName(user):
		f.add("/home/" + user)
	default:
		return text
	}
	return text[end:]
}

// unescape drops the backslash before the given characters, and joins continued lines.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special+"\n", text[i+1]) >= 0 {
			if i++; text[i] == '\n' {
				continue
			}
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
