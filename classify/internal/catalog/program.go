package catalog

import (
	"slices"

	"guard/classify/internal/args"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// program is one entry of the catalog: a program, or a subcommand of one.
type program struct {
	// names are separated by spaces. A program's are in lower case, and may end in ".*", "-*" or "_*".
	names string
	// flags also hold for the subcommands, whose own flags come first. Where the two share a short
	// spelling, name the flags by their long ones.
	flags args.Grammar
	style args.Style
	// dryRun names the flags that make the command do nothing, as --help always does.
	dryRun string
	// launcher marks a tool that projects keep as a script, such as bin/rails. Its text is not followed.
	launcher bool
	subs     []program
	// does applies if no subcommand matches. Without it, the command has no effect.
	does action
}

// action is what a program does. Actions are small structs, so that entries stay data.
type action interface{ apply(c *command) }

// fn is the action of an irregular program.
type fn func(c *command)

func (f fn) apply(c *command) { f(c) }

// command is one use of a program, with its arguments parsed.
type command struct {
	*scene.Step
	args.Parsed
	// name is the program, and sub the innermost subcommand, as they were typed.
	name, sub string
	// argv holds the unparsed arguments after the innermost subcommand.
	argv []string

	grammar args.Grammar
	style   args.Style
	dryRun  string
	// lookUp comes in as a field, since a table may not refer to itself.
	lookUp func(name string) *program
}

// inner is the step for a command or code that this one runs: it adds this one to the trail.
func (c *command) inner() *scene.Step { return c.Via(c.Label) }

func (p *program) run(c *command, argv []string) {
	c.grammar = p.flags + " " + c.grammar
	c.style = p.style | c.style&^args.Leading
	c.dryRun += " " + p.dryRun
	outer := c.Flags
	if sub, rest := p.subcommand(c, argv); sub != nil {
		sub.run(c, rest)
		return
	}
	c.Parsed, c.argv = args.Parse(c.grammar+" --help", c.style, argv), argv
	c.Flags = append(slices.Clip(outer), c.Flags...)
	if p.does == nil || c.idle() {
		c.PrintUnknown()
		return
	}
	p.does.apply(c)
}

// subcommand finds the subcommand, and takes the flags before it into c.
func (p *program) subcommand(c *command, argv []string) (*program, []string) {
	var flags []args.Flag
	for p.subs != nil {
		lead := args.Parse(c.grammar+" --help", c.style|args.Leading, argv)
		flags = append(flags, lead.Flags...)
		name := c.Resolve(lead.Operand(0))
		if sub := entryFor(p.subs, name); sub != nil {
			c.Flags, c.sub = append(c.Flags, flags...), name
			c.Label += " " + name
			return sub, lead.From(1)
		}
		// The word may be the value of a flag that the entry does not list.
		if p.does != nil || len(lead.Flags) == 0 || len(lead.Operands) == 0 {
			break
		}
		argv = lead.From(1)
	}
	return nil, nil
}

func (c *command) idle() bool {
	return slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		return (f.Name == "--help" || word.In(f.Name, c.dryRun)) && !word.In(f.Value, "false none no 0")
	})
}

// input returns the content of the files, where "-" or no file at all means standard input.
func (c *command) input(files []string) string {
	if len(files) == 0 {
		return c.Stdin
	}
	data := ""
	for _, file := range files {
		if file == "-" {
			data += c.Stdin
		} else {
			data += c.Read(file)
		}
	}
	return data
}
