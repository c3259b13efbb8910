package windows

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// expression joins texts and lists. Any other operator makes a test, whose result shows nothing.
func (p *session) expression(tokens []token) objects {
	var result objects
	operator := ""
	for tests := false; len(tokens) > 0; {
		t := tokens[0]
		if t.is("+") || t.kind == bare && strings.HasPrefix(t.text, "-") {
			operator = strings.ToLower(t.text)
			tests = tests || !word.In(operator, "+ -join -split -replace -f")
			tokens = tokens[1:]
			continue
		}
		var value objects
		switch value, tokens = p.argument(tokens); {
		case tests:
			result = objects{word.Unknown}
		case operator == "+" && len(result) == 1:
			result = objects{result[0] + value.text()}
			p.Spend(len(result[0]))
		case operator == "+", result == nil:
			result = slices.Concat(result, value)
		default:
			result = p.textOperator(operator, result, value)
		}
	}
	return result
}

// argument evaluates the glued tokens that are next, and those that commas add. It returns the rest.
func (p *session) argument(tokens []token) (objects, []token) {
	var all objects
	for {
		end := 1
		for end < len(tokens) && tokens[end].glued && (tokens[end].kind != operator || tokens[end].is("=")) || end < len(tokens) && tokens[end-1].is("=") {
			end++
		}
		// A word that starts with a quote ends at the next one. Those who write \" for a quote meet this.
		if end > 1 && tokens[0].kind == template && strings.HasSuffix(tokens[0].text, `\`) {
			end = 1
		}
		all = append(all, p.chain(tokens[:end])...)
		if tokens = tokens[end:]; len(tokens) < 2 || !tokens[0].is(",") {
			return all, tokens
		}
		tokens = tokens[1:]
	}
}

// chain evaluates a value with its members, or the parts of one word.
func (p *session) chain(tokens []token) objects {
	for len(tokens) > 1 && tokens[0].kind == typeName && !strings.HasPrefix(tokens[1].text, "::") {
		tokens = tokens[1:]
	}
	first := tokens[0]
	value := p.single(first)
	for i := 1; i < len(tokens); i++ {
		t := tokens[i]
		switch {
		case t.kind == bare && first.kind != bare && (t.text == "" || t.text[0] == '.' || t.text[0] == ':'):
			var args objects
			if i+1 < len(tokens) && tokens[i+1].kind == group {
				i++
				args = p.statements(tokens[i].inner)
			}
			value = p.member(value, strings.ToLower(strings.TrimLeft(t.text, ".:")), args)
		case t.kind == typeName && t.text == "0" && len(value) > 1 && p.Shows(value.text()):
			value = value[:1]
		case t.kind == typeName:
			value = objects{p.Derive(value...)}
		default:
			value = objects{value.text() + p.single(t).text()}
			p.Spend(len(value[0]))
		}
	}
	return value
}

func (p *session) single(t token) objects {
	switch t.kind {
	case template:
		return objects{p.expand(t.text)}
	case variable:
		return p.variable(t.text)
	case group:
		return p.statements(t.inner)
	case table:
		var values objects
		for _, entry := range split(t.inner, ";", "\n") {
			if len(entry) > 2 {
				values = append(values, p.statements(entry[2:])...)
			}
		}
		return objects{p.Derive(values...)}
	case block:
		return objects{word.Unknown}
	case typeName:
		return objects{strings.TrimPrefix(strings.ToLower(t.text), "system.")}
	default:
		return objects{t.text}
	}
}

// expand fills the variables and subexpressions into a template.
func (p *session) expand(text string) string {
	var b strings.Builder
	for {
		at := strings.IndexAny(text, "$`")
		if at < 0 || at == len(text)-1 {
			p.Spend(b.Len())
			return b.String() + text
		}
		b.WriteString(text[:at])
		switch text = text[at:]; {
		case text[0] == '`':
			b.WriteString(strings.NewReplacer("n", "\n", "t", "\t", "r", "\r").Replace(text[1:2]))
			text = text[2:]
		case text[1] == '(':
			t := tokenizer{rest: text[2:], line: p.line}
			b.WriteString(p.statements(t.until(')')).text())
			text = t.rest
		default:
			name, size := variableAt(text)
			if text = text[size:]; name == "" {
				b.WriteByte('$')
			} else {
				value := strings.Join(p.variable(name), " ")
				p.Spend(len(value))
				b.WriteString(value)
			}
		}
	}
}

// member evaluates a property or a method of .NET. The owner of a static one is the type's name.
func (p *session) member(owner objects, name string, args objects) objects {
	s := p.step(name)
	args = append(slices.Clip(args), "", "")
	if result, known := fileMember(s, owner.text(), name, args); known {
		return result
	}
	if result, known := webMember(s, name, args); known {
		return result
	}
	switch name {
	case "fullname", "path", "content", "value", "tostring", "trim", "getenumerator":
		return owner
	case "length", "count", "statuscode", "keys", "key", "contains", "startswith":
		return objects{word.Unknown}
	case "name":
		return objects{p.DeriveHidden(owner...)}
	case "split":
		return p.textOperator("-split", owner, args[:1])
	case "delete":
		for _, item := range owner {
			// Many objects have such a method, so only known paths count.
			if word.Known(item) {
				s.Delete(item, args[0] == "true")
			}
		}
	case "parent":
		return objects{path.Dir(s.Path(owner.text()))}
	case "getenvironmentvariable":
		return objects{environmentVariable(s, args[0])}
	case "getenvironmentvariables":
		return objects{s.Environment()}
	case "getfolderpath":
		if strings.EqualFold(args[0], "UserProfile") {
			return objects{s.HomeDir()}
		}
	case "gettemppath":
		return objects{s.Var("TEMP")}
	case "frombase64string":
		return objects{s.Lazy(func() (string, bool) {
			raw, err := base64.StdEncoding.DecodeString(args[0])
			// Dropping the zero bytes reads UTF-16 as well as UTF-8.
			return word.Clean(strings.ReplaceAll(string(raw), "\x00", "")), err == nil
		}, args[0], s.Data(capability.Origin{Kind: capability.Decoded, Source: "base64"}))}
	}
	if strings.HasSuffix(name, "getstring") || name == "create" {
		return args[:1]
	}
	return objects{p.Derive(owner.text(), args.text())}
}

func fileMember(s *scene.Step, owner, name string, args objects) (result objects, known bool) {
	if !word.In(owner, "io.file io.directory io.path") {
		return nil, false
	}
	switch file := portable(s, args[0]); {
	case name == "delete":
		s.Delete(file, args[1] == "true")
	case name == "move":
		s.Move(file, portable(s, args[1]), scene.Transfer{Onto: true})
	case name == "combine":
		return objects{path.Join(args...)}, true
	case strings.HasPrefix(name, "readall"):
		return objects{s.Read(file)}, true
	case strings.HasPrefix(name, "writeall"):
		s.Write(file, args[1])
	case strings.HasPrefix(name, "appendall"):
		s.Append(file, args[1])
	default:
		return nil, false
	}
	return nil, true
}

// webMember evaluates a method of WebClient.
func webMember(s *scene.Step, name string, args objects) (result objects, known bool) {
	switch name {
	case "downloadstring", "downloaddata":
		return objects{s.HTTP(scene.Request{URL: args[0]})}, true
	case "downloadfile":
		s.Write(portable(s, args[1]), s.HTTP(scene.Request{URL: args[0]}))
		return objects{word.Unknown}, true
	case "uploadstring", "uploaddata":
		return objects{s.HTTP(scene.Request{URL: args[0], Body: args[1:]})}, true
	case "uploadfile":
		return objects{s.HTTP(scene.Request{URL: args[0], Body: []string{s.Read(portable(s, args[1]))}})}, true
	}
	return nil, false
}
