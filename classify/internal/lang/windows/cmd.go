package windows

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// Cmd follows a command line of cmd.exe.
func Cmd(s *scene.Step, code string) {
	for _, text := range s.Code(code) {
		(&prompt{Step: s}).lines(word.Plain(text), false)
	}
}

// runBatch follows a batch file, and reports whether it could be read.
func runBatch(s *scene.Step, file string, args ...string) bool {
	t, text := s.Script(file, args...)
	if t != nil {
		p := &prompt{Step: t, args: append([]string{t.ScriptPath()}, args...)}
		t.Follow(func() { p.lines(text, true) }, nil)
	}
	return t != nil
}

// prompt is one cmd.exe process.
type prompt struct {
	*scene.Step
	args []string
	// line is 0 outside a batch file.
	line int
}

func (p *prompt) lines(text string, numbered bool) {
	for line := range strings.Lines(text) {
		if numbered {
			p.line++
		}
		line = strings.TrimLeft(line, "@ \t")
		if first, _, _ := strings.Cut(line, " "); !strings.EqualFold(first, "rem") && !strings.HasPrefix(line, ":") {
			p.commands(line)
		}
	}
}

// commands walks one line.
func (p *prompt) commands(line string) {
	var piped *string
	for line != "" {
		var words []string
		var pipes bool
		words, pipes, line = cutCommand(line)
		for i := range words {
			words[i] = p.expand(words[i])
		}
		s := p.Step
		if p.line > 0 {
			s = s.AtLine(p.line)
		}
		if piped != nil {
			s, piped = s.Feed(*piped), nil
		}
		if output := s.Capture(func(t *scene.Step) { p.redirected(t, words) }); pipes {
			piped = &output
		} else {
			s.Print(output)
		}
	}
}

// cutCommand splits the words of the first command off a line, and reports whether a pipe follows it.
func cutCommand(line string) (words []string, pipes bool, rest string) {
	var current strings.Builder
	end := func() {
		if current.Len() > 0 {
			words = append(words, current.String())
			current.Reset()
		}
	}
	for i, inQuotes := 0, false; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			inQuotes = !inQuotes
		case inQuotes:
			current.WriteByte(c)
		case c == '^' && i+1 < len(line):
			i++
			current.WriteByte(line[i])
		case c == '&' && i > 0 && line[i-1] == '>':
			current.WriteByte(c)
		case c == '&' || c == '|':
			end()
			return words, c == '|' && !strings.HasPrefix(line[i+1:], "|"), strings.TrimLeft(line[i+1:], "&|")
		case c == '>':
			operator := ">"
			if current.String() == "2" {
				operator = "2>"
				current.Reset()
			}
			if end(); strings.HasPrefix(line[i+1:], ">") {
				operator += ">"
				i++
			}
			words = append(words, operator)
		case c <= ' ' || c == '(' || c == ')':
			end()
		default:
			current.WriteByte(c)
		}
	}
	end()
	return words, false, ""
}

func (p *prompt) expand(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "%")
		name, rest, closed := strings.Cut(after, "%")
		b.WriteString(before)
		switch argument := strings.TrimPrefix(after, "~"); {
		case !found:
			p.Spend(b.Len())
			return b.String()
		case strings.HasPrefix(argument, "dp0") && p.args != nil:
			b.WriteString(path.Dir(p.args[0]) + "/")
			text = argument[len("dp0"):]
		case argument != "" && argument[0] >= '0' && int(argument[0]-'0') < min(len(p.args), 10):
			b.WriteString(p.args[argument[0]-'0'])
			text = argument[1:]
		case closed && name != "":
			value := environmentVariable(p.Step, name)
			p.Spend(len(value))
			b.WriteString(value)
			text = rest
		default:
			b.WriteByte('%')
			text = after
		}
	}
}

func (p *prompt) redirected(s *scene.Step, words []string) {
	at := slices.IndexFunc(words, func(w string) bool { return word.In(w, "> >> 2> 2>>") })
	if at < 0 {
		p.command(s, words)
		return
	}
	output := s.Capture(func(t *scene.Step) { p.command(t, words[:at]) })
	for i := at; i+1 < len(words); i += 2 {
		switch file := portable(s, words[i+1]); {
		case words[i][0] == '2', file[0] == '&':
			continue
		case strings.EqualFold(file, "nul"):
		case words[i] == ">>":
			s.As(words[i]).Append(file, output)
		default:
			s.As(words[i]).Write(file, output)
		}
		output = ""
	}
	s.Print(output)
}
