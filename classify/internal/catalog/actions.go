package catalog

import (
	"cmp"
	"strings"

	"guard/capability"
)

// affects is the action of a command with one effect on the thing that its operands name.
type affects struct {
	capability capability.Capability
	// action completes "The command would ...", and the operands follow it.
	action string
	// when and unless name flags that the effect depends on.
	when, unless string
	// target names the flags whose value is the target, where the operands are not.
	target string
}

func (a affects) apply(c *command) {
	c.PrintUnknown()
	if a.when != "" && !c.Has(a.when) || c.Has(a.unless) {
		return
	}
	const maxNamed = 3
	target := cmp.Or(c.Value(a.target), strings.Join(c.Operands[:min(len(c.Operands), maxNamed)], " "))
	c.Affect(a.capability, target, strings.TrimSpace(a.action+" "+target))
}

// all applies several actions.
type all []action

func (actions all) apply(c *command) {
	for _, a := range actions {
		a.apply(c)
	}
}
