package capability

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"guard/internal/names"
)

// Mistakes reports the rules that can never match. Such a rule was valid in a released policy, where it did nothing,
// so it is an error for the person who checks the policy and stops no call.
func (p *Policy) Mistakes() (all []error) {
	for _, line := range p.lines {
		if advice := neverMatches(line); advice != "" {
			all = append(all, line.errorf("this rule can never match: %s", advice))
		}
	}
	return all
}

func neverMatches(line *PolicyLine) (advice string) {
	if tool, inside, called := strings.Cut(line.Tool+line.Command, "("); called && !strings.ContainsAny(tool, " $") {
		if inside = strings.TrimRight(inside, ":* )"); tool == "Bash" {
			return fmt.Sprintf("that is an agent's own syntax; write command = %q", inside)
		}
		return fmt.Sprintf("that is an agent's own syntax; write tool = %q, or a rule with a path", tool)
	}
	if strings.ContainsAny(line.Tool, "|^$,") {
		return "a tool is one name in which only * is special; write one rule for each"
	}
	command, err := newCommandPattern(line.Command)
	if err != nil {
		return ""
	}
	return command.neverMatches(strings.Fields(line.Command))
}

func (c *commandPattern) neverMatches(typed []string) (advice string) {
	const builtins = "cd pushd popd export unset set source . eval exec command builtin alias trap read exit declare local " +
		"if for while until case function"
	isAssignment := func(word string) bool {
		name, _, assigns := strings.Cut(word, "=")
		return assigns && !strings.ContainsAny(name, "/-*")
	}
	isRedirection := func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "12&"), ">") }
	isFlagPattern := func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return strings.HasPrefix(name, "--") && strings.Contains(name, "*")
	}
	switch ending := path.Ext(c.program); {
	case isAssignment(typed[0]):
		for len(typed) > 0 && isAssignment(typed[0]) {
			typed = typed[1:]
		}
		return fmt.Sprintf("a command begins with its program, not with NAME=value; write command = %q, "+
			"or name the place in production = [...]", strings.Join(typed, " "))
	case names.In(c.program, builtins):
		return fmt.Sprintf("%s is the shell's own and starts no program; name the program that it leads to, or write a rule with a path", c.program)
	case names.In(ending, ".exe .cmd .bat"):
		return fmt.Sprintf("programs are compared without their ending; write %q", strings.TrimSuffix(c.program, ending))
	case strings.HasPrefix(c.program, "^"), strings.Contains(c.program, "|"):
		return "a command is no regular expression, and only * is special in it; write one rule for each"
	case strings.HasPrefix(c.program, "-"):
		return fmt.Sprintf(`a command begins with its program; for any program write "* %s"`, strings.Join(typed, " "))
	case slices.ContainsFunc(typed, isRedirection):
		return "a redirection is no argument; leave it out, or write a rule with a path"
	case slices.ContainsFunc(c.words, isFlagPattern):
		return "* does not stand for a part of a flag's name; write one rule for each flag"
	}
	return ""
}
