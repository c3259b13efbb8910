package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/world"
)

// changesMode is the action of a program that changes the owner or rights of its operands, after skip of them.
type changesMode struct{ skip int }

func (m changesMode) apply(c *command) {
	if c.Has("--reference") {
		m.skip = 0
	}
	for _, operand := range c.From(m.skip) {
		c.ChangeMode(operand, c.Has("-R"))
	}
}

func chmod(c *command) {
	// A mode such as -x was parsed as a flag.
	if slices.ContainsFunc(c.Flags, func(f args.Flag) bool { return word.In(f.Name, "-r -w -x -X -s -t -i -a") }) {
		changesMode{}.apply(c)
		return
	}
	changesMode{skip: 1}.apply(c)
	setuid, setgid := specialBits(c.Operand(0))
	for _, operand := range c.From(1) {
		// On a folder, these bits only pass its group on.
		raisesUser := setuid && c.Kind(operand) != world.Dir
		if raisesUser || setgid && c.Kind(operand) == world.File {
			c.Setuid(operand)
		}
	}
}

func specialBits(mode string) (setuid, setgid bool) {
	if octal := strings.TrimLeft(mode, "0"); len(octal) == 4 && strings.Trim(octal, "01234567") == "" {
		return octal[0]&4 != 0, octal[0]&2 != 0
	}
	for clause := range strings.SplitSeq(mode, ",") {
		if i := strings.IndexAny(clause, "+="); i >= 0 && strings.Contains(clause[i:], "s") {
			who := clause[:i]
			setuid = setuid || who == "" || strings.ContainsAny(who, "ua")
			setgid = setgid || strings.Contains(who, "g")
		}
	}
	return setuid, setgid
}
