package filter

import (
	"strconv"
	"strings"

	"guard/internal/limit"
)

// patterns compiles each expression once, and notes whether one could not be.
type patterns struct {
	compiled map[string]pattern
	failed   bool
}

func (ps *patterns) get(expression string, syntax Syntax, fold bool) pattern {
	key := strconv.FormatBool(fold) + expression
	p, ok := ps.compiled[key]
	if ok {
		return p
	}
	if p, ok = compile(translate(expression, syntax), fold); !ok {
		ps.failed = true
		p, _ = compile("$.", false)
	}
	if ps.compiled == nil {
		ps.compiled = map[string]pattern{}
	}
	ps.compiled[key] = p
	return p
}

type sedRun struct {
	*Sed
	patterns
	out          strings.Builder
	line, last   int
	space, after string
	recent       pattern
	// openedAt holds, for each command whose range is open, the line that opened it.
	openedAt      map[int]int
	dropped, quit bool
}

// Apply implements [Func]. It knows the commands that work on one line at a time.
func (sed *Sed) Apply(text string) (string, bool) {
	lines := splitLines(text)
	if sed.broken || len(lines)*len(sed.commands) > limit.FilterSteps {
		return "", false
	}
	r := sedRun{Sed: sed, last: len(lines), openedAt: map[int]int{}}
	for r.line < len(lines) && !r.quit && !r.failed {
		r.space, r.after, r.dropped = lines[r.line], "", false
		r.line++
		r.cycle()
		r.failed = r.failed || r.out.Len() > maxOutput
	}
	if !strings.HasSuffix(text, "\n") {
		return strings.TrimSuffix(r.out.String(), "\n"), !r.failed
	}
	return r.out.String(), !r.failed
}

func (r *sedRun) cycle() {
	ended := func() bool { return r.dropped || r.quit || r.failed }
	for i := 0; i < len(r.commands) && !ended(); i++ {
		if c := &r.commands[i]; r.selected(i, c) != c.negated {
			r.do(c)
		} else if c.name == '{' {
			i = c.end
		}
		r.failed = r.failed || len(r.space)+r.out.Len() > maxOutput
	}
	if !r.dropped && !r.Quiet {
		r.print(r.space)
	}
	r.out.WriteString(r.after)
}

func (r *sedRun) print(line string) { r.out.WriteString(line + "\n") }

func (r *sedRun) do(c *sedCommand) {
	switch c.name {
	case '{', '}', '#', 'w':
	case 's':
		r.substitute(c)
	case 'p':
		r.print(r.space)
	case '=':
		r.print(strconv.Itoa(r.line))
	case 'd':
		r.dropped = true
	case 'q', 'Q':
		r.quit, r.dropped = true, c.name == 'Q'
	case 'a':
		r.after += unescape(c.text) + "\n"
	case 'i', 'c':
		r.print(unescape(c.text))
		r.dropped = c.name == 'c'
	default:
		r.failed = true
	}
}

func (r *sedRun) substitute(c *sedCommand) {
	nth, _ := numberOr(strings.Trim(c.flags, "gpiImMe"), 1)
	p := r.pattern(c.pattern, strings.ContainsAny(c.flags, "iI"))
	var changed bool
	r.space, changed = p.replace(r.space, c.text, nth, strings.Contains(c.flags, "g"))
	if changed && strings.Contains(c.flags, "p") {
		r.print(r.space)
	}
}

// pattern takes the empty expression for the one used last.
func (r *sedRun) pattern(expression string, fold bool) pattern {
	if expression != "" || r.recent.re == nil {
		r.recent = r.get(expression, r.syntax, fold)
	}
	return r.recent
}

func (r *sedRun) selected(i int, c *sedCommand) bool {
	if c.from == nil || c.to == nil {
		return c.from == nil || r.at(c.from, 0)
	}
	opened, open := r.openedAt[i]
	fromZero := c.from.kind == 'n' && c.from.number == 0
	if open = open || fromZero && r.line == 1; !open {
		if !r.at(c.from, 0) {
			return false
		}
		opened = r.line
	}
	r.openedAt[i] = opened
	mayClose, passed := open || c.to.kind != '/', c.to.kind == 'n' && c.to.number < r.line
	if mayClose && (r.at(c.to, opened) || passed) {
		delete(r.openedAt, i)
	}
	return true
}

func (r *sedRun) at(a *sedAddress, opened int) bool {
	switch a.kind {
	case '/':
		return r.pattern(a.pattern, a.fold).matches(r.space)
	case '$':
		return r.line == r.last
	case '+':
		return r.line == opened+a.number
	}
	return r.line == a.number
}

// unescape also reads \x41.
func unescape(text string) string {
	var b strings.Builder
	for s := (scanner{text}); s.rest != ""; {
		if b.WriteString(s.until(`\`)); !s.take(`\`) || s.rest == "" {
			break
		}
		c := escaped(s.next())
		if code, err := strconv.ParseUint(s.rest[:min(2, len(s.rest))], 16, 7); c == 'x' && err == nil {
			c, s.rest = byte(code), s.rest[min(2, len(s.rest)):]
		}
		b.WriteByte(c)
	}
	return b.String()
}
