package windows

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// sequence walks commands that &, &&, || and the ends of lines part.
func (p *prompt) sequence(text string) {
	outer := p.Step
	p.Step = p.Fork()
	p.Spend(len(text))
	for text != "" && p.alive() {
		pipelines, operators := [][]string{nil}, []string(nil)
		for operator := "|"; word.In(operator, "| && ||"); {
			var command string
			command, text = cutCommand(text, "&|\n")
			pipelines[len(operators)] = append(pipelines[len(operators)], command)
			if operator = text[:min(1, len(text))]; strings.HasPrefix(text, "&&") || strings.HasPrefix(text, "||") {
				operator = text[:2]
				pipelines, operators = append(pipelines, nil), append(operators, operator)
			}
			text = text[len(operator):]
		}
		p.chain(operators, func(link int) { p.pipeline(pipelines[link]) })
	}
	p.Step = outer
}

func (p *prompt) pipeline(commands []string) {
	outer := p.Step
	for _, command := range commands[:len(commands)-1] {
		p.Step = outer.Feed(p.captured(func() { p.command(command) }))
	}
	p.command(commands[len(commands)-1])
	p.Step = outer
}

func (p *prompt) captured(walk func()) string {
	outer := p.Step
	defer func() { p.Step = outer }()
	return p.Capture(func(s *scene.Step) {
		p.Step = s
		walk()
	})
}

func (p *prompt) command(text string) {
	text = strings.TrimLeft(text, " \t@\n")
	first, rest := cutWord(text)
	switch inside, after, isBlock := cutBlock(text); {
	case isBlock:
		_, redirections := cutRedirections(after)
		p.redirected(redirections, func() { p.sequence(inside) })
	case strings.EqualFold(first, "if"):
		p.ifCommand(rest)
	case strings.EqualFold(first, "for"):
		p.forCommand(rest)
	case text != "" && text[0] != ':' && !strings.EqualFold(first, "rem"):
		p.each(p.late(text), func(line value) value {
			left, redirections := cutRedirections(line.text)
			p.redirected(redirections, func() { p.simple(unescaped(left)) })
			return value{}
		})
	}
}

// late fills in !name!, which is read only when its command runs.
func (p *prompt) late(text string) value {
	if p.delayed {
		return p.fill(text, "!")
	}
	return textOf(text)
}

func (p *prompt) redirected(redirections []redirection, walk func()) {
	if len(redirections) == 0 {
		walk()
		return
	}
	outer := p.Step
	for _, r := range redirections {
		if r.operator == "<" {
			p.Step = p.Feed(p.string(p.act("<", func(s *scene.Step) value { return textOf(s.Read(Path(s, r.file))) })))
		}
	}
	output := p.captured(walk)
	p.Step = outer
	for _, r := range slices.DeleteFunc(redirections, func(r redirection) bool { return r.operator == "<" }) {
		data := word.Unknown
		if r.operator[0] == '>' {
			data, output = output, ""
		}
		p.act(r.operator, func(s *scene.Step) value {
			write(s, Path(s, r.file), data, strings.HasSuffix(r.operator, ">>"))
			return value{}
		})
	}
	p.Print(output)
}

func (p *prompt) ifCommand(text string) {
	condition, rest := p.condition(text)
	then, otherwise := rest, ""
	if inside, after, isBlock := cutBlock(rest); isBlock {
		then = inside
		if keyword, alternative := cutWord(after); strings.HasPrefix(strings.ToLower(keyword), "else") {
			otherwise = keyword[len("else"):] + alternative
		} else {
			then += "\n" + strings.TrimLeft(after, " \t&|")
		}
	}
	walk := func(text string) func() value { return func() value { p.sequence(text); return value{} } }
	p.branch(condition, walk(then), walk(otherwise))
}

// condition reads the test after "if".
func (p *prompt) condition(text string) (holds truth, rest string) {
	exactCase, negated := true, false
	first, rest := cutWord(text)
	for ; word.In(strings.ToLower(first), "/i not"); first, rest = cutWord(rest) {
		exactCase, negated = exactCase && first[0] != '/', negated || first[0] != '/'
	}
	if left, right, joined := strings.Cut(first, "=="); joined {
		first, rest = left, " == "+right+rest
	}
	second, rest := cutWord(rest)
	switch operand := strings.ReplaceAll(p.string(p.late(second)), `"`, ""); strings.ToLower(first) {
	case "exist":
		holds = p.act("if", func(s *scene.Step) value {
			if _, exists := s.Exists(Path(s, operand)); exists && operand != "" {
				return yes.value()
			}
			return unknown
		}).truth()
	case "defined":
		holds = p.getenv(operand).truth()
	case "errorlevel":
	default:
		if right, joined := strings.CutPrefix(second, "=="); joined {
			second, rest = "==", right+rest
		}
		var right string
		right, rest = cutWord(rest)
		equal := p.testText(p.late(first), p.late(right), exactCase, func(a, b string) bool { return a == b })
		if operator := strings.ToLower(second); word.In(operator, "== equ neq") {
			holds, negated = equal, negated != (operator == "neq")
		}
	}
	if negated {
		holds = holds.not()
	}
	return holds, rest
}

// forCommand walks "for /switch %i in (set) do command".
func (p *prompt) forCommand(text string) {
	var head []string
	first, rest := cutWord(text)
	for ; first != "" && !strings.EqualFold(first, "in"); first, rest = cutWord(rest) {
		head = append(head, strings.ReplaceAll(first, `"`, ""))
	}
	set, rest, _ := cutBlock(rest)
	_, body := cutWord(rest)
	if len(head) == 0 {
		return
	}
	name := strings.TrimLeft(head[len(head)-1], "%")
	switches, options := cutSwitches(head[:len(head)-1])
	items := p.act("for", func(s *scene.Step) value {
		return listOf(p.forItems(s, switches, strings.Join(options, " "), set))
	}).spread()
	if len(items) > limit.LoopTurns || len(items) > 1 && p.Thrifty() {
		items = []value{p.derived(items...)}
	}
	for _, item := range items {
		runs := yes
		if item.optional || item.vague() {
			runs = maybe
		}
		p.branch(runs, func() value { p.sequence(p.withItem(body, name, p.string(item))); return value{} }, nil)
	}
}

func (p *prompt) forItems(s *scene.Step, switches, options, set string) (items []value) {
	switch set = strings.TrimSpace(set); {
	case strings.Contains(switches, "/l/"):
		return []value{unknown}
	case strings.Contains(switches, "/f/"):
		return p.forLines(s, options, set)
	}
	spaced := strings.NewReplacer(",", " ", ";", " ").Replace(set)
	for first, rest := cutWord(spaced); first != ""; first, rest = cutWord(rest) {
		pattern, deep := Pattern(s, strings.ReplaceAll(first, `"`, "")), strings.Contains(switches, "/r/")
		if pattern == "." && deep {
			items = append(items, listing{root: ".", deep: true, only: world.Dir}.value(s), textOf("."))
			continue
		} else if !word.HasWildcard(pattern) && !deep {
			items = append(items, textOf(first))
			continue
		}
		l := listingOf(path.Join(Path(s, options), pattern))
		if l.deep, l.only = deep, world.File; strings.Contains(switches, "/d/") {
			l.only = world.Dir
		}
		items = append(items, p.itemised([]value{l.value(s)})...)
	}
	return items
}

// forLines gives the first token of each line of a command's output or of a file.
func (p *prompt) forLines(s *scene.Step, options, set string) []value {
	var data string
	if strings.HasPrefix(set, "'") || strings.HasPrefix(set, "`") {
		data = p.captured(func() { p.sequence(unescaped(strings.Trim(set, "'`"))) })
	} else if data = strings.Trim(set, `"`); data == set || strings.Contains(options, "usebackq") {
		data = s.Read(Path(s, data))
	}
	_, delimiters, given := strings.Cut(strings.ToLower(options), "delims=")
	if !given && !strings.Contains(options, "tokens=*") {
		delimiters = " \t"
	}
	lines := linesOf(s.Resolve(data))
	for i, line := range lines {
		if strings.Contains(options, "tokens=") && !strings.Contains(options, "tokens=1") &&
			!strings.Contains(options, "tokens=*") {
			lines[i] = p.derived(line)
		} else if end := strings.IndexAny(line.text, delimiters); end >= 0 {
			lines[i].text = line.text[:end]
		}
	}
	return lines
}

// withItem puts an item in place of a loop's variable. Those of further tokens are unknown.
func (p *prompt) withItem(body, name, item string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(body, "%")
		b.WriteString(before)
		if !found {
			return b.String()
		}
		modifiers, used, rest := cutModifiers(strings.TrimPrefix(after, "%"), name)
		if body = rest; used == "" {
			b.WriteString("%")
		} else {
			p.Spend(len(item))
			b.WriteString(p.modified(item, modifiers))
		}
	}
}
