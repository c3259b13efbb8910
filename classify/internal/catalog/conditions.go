package catalog

import "slices"

// when applies the action of the first row with a phrase that fits. An empty phrase always fits, and a row
// without an action is an exception. The words of the phrase are no longer arguments to the action.
type when []struct {
	phrases phrases
	then    action
}

func (rows when) apply(c *command) {
	words := c.commandWords(c.Operands)
	for _, row := range rows {
		if name, fits := row.phrases.match(c, words); fits || row.phrases == "" {
			c.addToLabel(name)
			for _, w := range name {
				if i := slices.Index(c.Operands, c.argv[w.at]); i >= 0 {
					c.Operands = slices.Delete(slices.Clone(c.Operands), i, i+1)
				}
			}
			c.argv = c.without(name)
			applyIf(c, row.then, row.then != nil)
			return
		}
	}
	c.PrintUnknown()
}

func applyIf(c *command, then action, holds bool) {
	if holds {
		then.apply(c)
	} else {
		c.PrintUnknown()
	}
}

// all applies several actions.
type all []action

func (actions all) apply(c *command) {
	for _, a := range actions {
		a.apply(c)
	}
}
