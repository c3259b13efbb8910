package capability

import (
	"fmt"
	"slices"
	"strings"
)

// Production reports whether the policy lists the name as production. A name is that of a host, a database,
// a cluster's context, a cloud's profile or project, an app or a workspace.
func (p *Policy) Production(name string) bool { return listsName(p.production, name) }

// Sandbox reports whether the policy lists the name as a sandbox. What is also production is none,
// and neither is a name that was not worked out in full.
func (p *Policy) Sandbox(name string) bool {
	return Known(name) && listsName(p.sandbox, name) && !p.Production(name)
}

// ListsProduction reports whether anything is production. If not, nobody need work out a name to ask about.
func (p *Policy) ListsProduction() bool { return len(p.production) > 0 }

func listsName(lines []*PolicyLine, name string) bool {
	return name != "" && slices.ContainsFunc(lines, func(line *PolicyLine) bool { return matchesName(line.Value, name) })
}

func matchesName(pattern, name string) bool {
	return wildcard(strings.ToLower(pattern), strings.ToLower(name))
}

func (p *Policy) addEnvironment(line *PolicyLine) error {
	switch {
	case strings.Contains(line.Value, "://"):
		// The text is left out, since a database's URL may hold a password.
		return fmt.Errorf("%s takes names, not URLs; give only the host or the database", line.Key)
	case strings.Contains(line.Value, ","):
		return fmt.Errorf(`%q is more than one name; write each in quotes of its own: ["a", "b"]`, line.Value)
	case line.Key == keyProduction:
		p.production = append(p.production, line)
	case line.Ignored == "":
		p.sandbox = append(p.sandbox, line)
	}
	return nil
}
