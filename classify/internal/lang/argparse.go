package lang

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// Python's argparse is modelled because scripts keep their destructive steps behind its flags and subcommands.

// argumentParser names a list of what was declared. Each item is the record of a declaration's
// options, with its spellings as items. A subcommand's parser has its name as text.
const argumentParser = "parser"

func makesParser(*call) *value { return &value{kind: list, name: argumentParser, open: true} }

// usesParser is the action of a parser's methods.
func usesParser(c *call) *value {
	parser := c.args[0]
	if parser.name != argumentParser {
		return nil
	}
	declaration := makesRecord(&call{evaluator: c.evaluator, named: c.named})
	declaration.name, declaration.items = c.method(), c.from(1)
	switch declaration.name {
	case "add_parser":
		declaration = makesParser(c)
		declaration.text = c.text(c.arg(1, "name"))
		parser.items = append(parser.items, declaration)
		return declaration
	case "parse_args", "parse_known_args":
		return c.parsedArguments(parser)
	}
	parser.items = append(parser.items, declaration)
	return parser
}

func (c *call) parsedArguments(parser *value) *value {
	given := c.arg(1, "args")
	if given == nil || given.is(nothing) {
		given = scriptArguments(c)
	}
	result := unknown()
	argv := c.texts(given)
	allGiven := given.items != nil && len(argv) == len(c.Args)
	if given.is(list) && (!given.open || allGiven) {
		result = &value{kind: record}
		c.parseInto(result, parser, argv)
	}
	if c.method() == "parse_known_args" {
		return listOf(result, someOf(unknown()))
	}
	return result
}

func (c *call) parseInto(result, parser *value, argv []string) {
	grammar, style := "-h|--help", args.Abbreviated
	for _, declaration := range parser.items {
		spellings := strings.Join(c.texts(declaration.items...), "|")
		switch {
		case declaration.name == argumentParser:
			style |= args.Leading
		case declaration.name != "add_argument", !strings.HasPrefix(spellings, "-"):
		case takesValue(declaration):
			grammar += " " + spellings + "="
			argv = repeatFlag(argv, strings.Split(spellings, "|"), c.text(declaration.field("nargs")))
		default:
			grammar += " " + spellings
		}
	}
	parsed := args.Parse(args.Grammar(grammar), style, argv)
	if parsed.Has("-h") {
		c.flow = exiting
	}
	for _, declaration := range parser.items {
		switch c.work++; declaration.name {
		case "add_argument":
			c.parseArgument(result, declaration, &parsed)
		case "set_defaults":
			c.merge(result, declaration)
		case "add_subparsers":
			result.put(c.text(declaration.field("dest")), textOf(parsed.Operand(0)))
		case argumentParser:
			if declaration.text == parsed.Operand(0) && len(parsed.Operands) > 0 {
				c.parseInto(result, declaration, parsed.From(1))
			}
		}
	}
}

// repeatFlag spells a flag that takes several values once for each of them.
func repeatFlag(argv, spellings []string, count string) (spelled []string) {
	most := word.Number(count, 1)
	if count == "+" || count == "*" {
		most = len(argv)
	}
	taken := most
	for _, arg := range argv {
		switch {
		case slices.Contains(spellings, arg):
			taken = -1
		case strings.HasPrefix(arg, "-"):
			taken = most
		case taken > 0 && taken < most:
			spelled = append(spelled, spellings[0])
		}
		spelled, taken = append(spelled, arg), taken+1
	}
	return spelled
}

func takesValue(declaration *value) bool {
	action := declaration.field("action")
	return action == nil || word.In(action.text, "store append extend")
}

func (c *call) parseArgument(result, declaration *value, parsed *args.Parsed) {
	spellings := c.texts(declaration.items...)
	if len(spellings) == 0 {
		return
	}
	long, _ := slice.Find(spellings, func(spelling string) bool { return strings.HasPrefix(spelling, "--") })
	name := cmp.Or(long, spellings[0])
	name = cmp.Or(c.text(declaration.field("dest")), strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_"))
	action, count := c.text(declaration.field("action")), c.text(declaration.field("nargs"))
	given := parsed.Values(spellings[0])
	several := count != "" && count != "?" || action == "append"
	if !strings.HasPrefix(spellings[0], "-") {
		if given = parsed.Operands; !several {
			given = given[:min(1, len(given))]
		}
		parsed.Operands = parsed.From(len(given))
	}
	switch {
	case word.In(action, "store_true store_false"):
		result.put(name, booleanOf(len(given) > 0 == (action == "store_true")))
	case !takesValue(declaration):
		result.put(name, unknown())
	case len(given) == 0:
		result.put(name, cmp.Or(declaration.field("default"), result.field(name), none()))
	case several:
		result.put(name, someOf(textsOf(given).items...))
	default:
		result.put(name, pathOf(given[len(given)-1]))
	}
}
