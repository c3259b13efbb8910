package shell

import (
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/limit"
)

// read gives its variables any one line of the input, which covers a loop over all of them.
func (p *pass) read(name string, argv []string) status {
	parsed := args.Parse("-a= -d= -i= -n= -N= -p= -u= -s -O= -C= -c=", args.Leading, argv)
	if name == "read" {
		parsed = args.Parse("-a= -d= -i= -n= -N= -p= -u= -t=", args.Leading, argv)
	}
	input := p.descriptor("0")
	if parsed.Has("-u") {
		input = p.descriptor(parsed.Value("-u"))
	}
	lines := p.lines(input, parsed.Has("-d -n -N"))
	names := parsed.Operands
	if name != "read" {
		p.assign(append(names, "MAPFILE")[0], value{items: lines, open: !word.Definite(strings.Join(lines, ""))})
		return yes
	}
	if len(lines) == 0 {
		return no
	}
	if len(lines) > limit.Alternatives {
		lines = append(slices.Clip(lines[:limit.Alternatives-1]), p.Derive(lines...))
	}
	line := p.Pick(p.chooseText(lines...))
	if !parsed.Has("-r") {
		line = unescape(line, "\\ ")
	}
	if parsed.Has("-a") {
		f := fieldList{mode: asFields}
		f.split(line, p.separators())
		f.end()
		p.assign(parsed.Value("-a"), value{items: f.done, open: !word.Definite(line)})
		return maybe
	}
	if len(names) == 0 {
		p.assign("REPLY", scalar(line))
	}
	p.distribute(line, names)
	return maybe
}

func (p *pass) lines(input descriptor, otherDelimiter bool) []string {
	if !input.fed {
		return []string{word.Unknown}
	}
	text := input.data
	if len(p.Foreign(text)) == 0 {
		text = p.Resolve(p.chooseText(p.Options(text)...))
	}
	switch {
	case text == "":
		return nil
	case otherDelimiter && !p.Selects(text):
		return []string{p.Derive(text)}
	}
	return strings.Split(strings.TrimRight(text, "\n\x00"), "\n")
}

// distribute gives each name one field of the line, and the last name the rest.
func (p *pass) distribute(line string, names []string) {
	separators := p.separators()
	spaces := strings.Map(func(r rune) rune {
		if strings.ContainsRune(defaultIFS, r) {
			return r
		}
		return -1
	}, separators)
	for i, name := range names {
		field := strings.Trim(line, spaces)
		end := strings.IndexAny(field, separators)
		switch {
		case i == len(names)-1:
		case end >= 0:
			field, line = field[:end], field[end+1:]
		case word.Known(field):
			line = ""
		case separators == "=":
			field = p.DeriveHidden(field)
		}
		p.assign(name, scalar(field))
	}
}

// getopts follows known arguments one flag at a time, so that only their branches are taken.
func (p *pass) getopts(argv []string) status {
	if len(argv) < 2 {
		return no
	}
	const keyTaken = " getopts"
	arguments := p.lookUp(keyArguments)
	if len(argv) > 2 {
		arguments = value{items: argv[2:]}
	}
	if arguments.open || len(arguments.items) > 0 && word.Blank(arguments.items[0]) {
		for _, name := range [...]string{argv[1], "OPTARG", "OPTIND"} {
			p.assign(name, scalar(word.Unknown))
		}
		return maybe
	}
	var grammar strings.Builder
	for _, letter := range strings.TrimPrefix(argv[0], ":") {
		if letter == ':' {
			grammar.WriteString("=")
		} else {
			grammar.WriteString(" -" + string(letter))
		}
	}
	parsed := args.Parse(args.Grammar(grammar.String()), args.Leading, arguments.items)
	taken := parseNumber(p.lookUp(keyTaken).text()).n
	if taken >= len(parsed.Flags) {
		p.assign("OPTIND", scalar(strconv.Itoa(len(arguments.items)-len(parsed.Operands)+1)))
		p.st = p.st.store(keyTaken, nil)
		return no
	}
	p.st = p.st.put(keyTaken, strconv.Itoa(taken+1))
	p.assign(argv[1], scalar(parsed.Flags[taken].Name[1:]))
	p.assign("OPTARG", scalar(parsed.Flags[taken].Value))
	return yes
}
