package catalog

import (
	"slices"

	"guard/classify/internal/args"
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
	// An action may look through the flags for each operand.
	c.SpendWords(len(c.Flags) * len(c.Operands) / 4)
	p.does.apply(c)
}

// subcommand finds the subcommand, and takes the flags before it into c.
func (p *program) subcommand(c *command, argv []string) (*program, []string) {
	var flags []args.Flag
	for p.subs != nil {
		c.SpendWords(len(argv))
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
