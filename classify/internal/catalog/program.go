package catalog

import (
	"slices"

	"guard/classify/internal/word"
	"guard/internal/args"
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
	if p.subs != nil && p.runSubcommand(*c, argv) {
		return
	}
	c.ParsedBy(c.grammar, c.style)
	outer := c.Flags
	c.Parsed, c.argv = args.Parse(c.grammar+" --help", c.style, argv), argv
	c.Flags = append(slices.Clip(outer), c.Flags...)
	c.visit.arrive(c, p.does)
	if p.does == nil || c.doesNothing() {
		c.PrintUnknown()
		return
	}
	// An action may look through the flags for each operand.
	c.SpendWords(len(c.Flags) * len(c.Operands) / 4)
	p.does.apply(c)
}

// runSubcommand reports whether the arguments surely name a subcommand.
func (p *program) runSubcommand(lead command, argv []string) bool {
	lead.SpendWords(len(argv))
	outer := lead.Flags
	lead.style |= args.Leading
	lead.Parsed = args.Parse(lead.grammar+" --help", lead.style, argv)
	lead.Flags = append(slices.Clip(outer), lead.Flags...)
	if p.runNamedSubcommand(&lead) {
		return true
	}
	// Where the program has an action of its own, that may be what the first word is for.
	if p.does != nil && word.In(lead.Operand(0), ordinaryVerbs) {
		return false
	}
	label := lead.Label
	for other := range lead.otherReadings() {
		if p.runNamedSubcommand(other) {
			lead.Label = label
			return p.does == nil
		}
	}
	return false
}

func (p *program) runNamedSubcommand(c *command) bool {
	name := c.Resolve(c.Operand(0))
	sub := entryFor(p.subs, name)
	if sub != nil {
		c.sub, c.path = name, c.path+" "+name
		c.Label += " " + name
		sub.run(c, c.From(1))
	}
	return sub != nil
}
