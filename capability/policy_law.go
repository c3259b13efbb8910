package capability

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"guard/internal/fspath"
)

const keyLaw = "law"

var (
	lawKeys = []string{"id", "paths", "rule", "severity"}
	// severities stand at the index of their verdict.
	severities = []string{Allow: "warning", Ask: "ask", Deny: "veto"}
)

// Law is a rule in plain words, which a reviewer holds changes against.
type Law struct {
	ID, Rule string
	// Verdict is that on a change that breaks the law, and so Allow for a warning. Floor is the organisation's.
	Verdict, Floor Verdict
	// Source is the file and line that set the verdict.
	Source string
}

// Severity spells the law's verdict as a policy does.
func (l *Law) Severity() string { return severities[l.Verdict] }

// policyLaw is one [[law]]. Several may share an ID.
type policyLaw struct {
	Law
	written  []string
	patterns []pathPattern
	folder   string
}

func (p *policyParser) laws(list *node) error {
	notTable := func(n *node) bool { return n.kind != unstable.Table }
	if list.kind != unstable.Array || slices.ContainsFunc(list.children, notTable) {
		return p.errorf(list, "begin each law with [[law]], in double brackets")
	}
	for _, table := range list.children {
		line := p.add(table, keyLaw, "")
		line.law = &policyLaw{folder: line.folder}
		for _, n := range table.children {
			if err := p.lawField(n, line); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *policyParser) lawField(n *node, line *PolicyLine) (err error) {
	text := strings.Join(strings.Fields(n.text), " ")
	switch {
	case !slices.Contains(lawKeys, n.key):
		return p.unknownKey(n, lawKeys)
	case n.key == "paths":
		line.law.written, err = p.texts(n)
		line.Path = strings.Join(line.law.written, ", ")
	case n.kind != unstable.String || text == "":
		return p.errorf(n, "%s takes one piece of text in quotes", n.key)
	case n.key == "id":
		line.Value = text
	case n.key == "rule":
		line.Rule = text
	default:
		if line.Severity = strings.ToLower(text); !slices.Contains(severities, line.Severity) {
			return p.errorf(n, "unknown severity %q%s; use veto, ask or warning", text, didYouMean(text, severities))
		}
	}
	return err
}

// texts reads a list of strings, or one string.
func (p *policyParser) texts(list *node) ([]string, error) {
	elements := list.elements()
	notText := func(n *node) bool { return n.kind != unstable.String }
	if len(elements) == 0 || slices.ContainsFunc(elements, notText) {
		return nil, p.errorf(list, `%s takes a list of at least one text in quotes: %[1]s = ["..."]`, list.key)
	}
	return textsOf(elements), nil
}

// addLaw lets a line that repeats an ID add paths or raise the severity. The law keeps its wording.
func (p *Policy) addLaw(line *PolicyLine) error {
	law, earlier := line.law, p.earlierLaw(line)
	if err := p.checkLaw(line, earlier); err != nil {
		return err
	}
	law.Law = Law{ID: line.Value, Rule: line.Rule, Verdict: Deny, Source: line.Source()}
	if earlier != nil {
		law.Rule, law.Verdict = earlier.Rule, earlier.Verdict
	}
	line.Severity = cmp.Or(line.Severity, law.Severity())
	if law.Verdict = Verdict(slices.Index(severities, line.Severity)); line.Layer == OrganisationLayer {
		law.Floor = law.Verdict
	}
	if err := law.compile(earlier); err != nil {
		return err
	}
	switch reworded := line.Rule != "" && line.Rule != law.Rule; {
	case earlier != nil && law.Verdict < earlier.Verdict:
		line.Ignored = earlier.Source + " has set this law's severity to " + earlier.Severity() + ", which can only be raised"
	case reworded && law.Verdict == earlier.Verdict:
		line.Ignored = earlier.Source + " has worded this law; give a new law another id"
	default:
		line.Rule, p.laws = law.Rule, append(p.laws, law)
	}
	return nil
}

func (p *Policy) checkLaw(line *PolicyLine, earlier *policyLaw) error {
	twin := p.lines[slices.IndexFunc(p.lines, func(l *PolicyLine) bool {
		return l.Key == keyLaw && l.Value == line.Value && l.sameFile(line)
	})]
	switch {
	case line.Value == "":
		return errors.New(`this law needs an id, such as id = "team.errors"`)
	case RuleByID(line.Value) != nil:
		return fmt.Errorf("the id %q belongs to a built-in rule; choose another", line.Value)
	case twin != line:
		return fmt.Errorf("line %d already has a law with the id %q; choose another", twin.Line, line.Value)
	case line.Rule == "" && earlier == nil:
		return errors.New(`this law needs a rule in plain words, such as rule = "No error is swallowed."`)
	}
	return nil
}

// earlierLaw finds the law that a line repeats. Those of folders side by side are apart, whatever their IDs.
func (p *Policy) earlierLaw(line *PolicyLine) *policyLaw {
	for _, law := range slices.Backward(p.laws) {
		if law.ID == line.Value && (law.folder == "" || fspath.Within(line.folder, law.folder)) {
			return law
		}
	}
	return nil
}

// compile gives a law without paths those of the law that it repeats, or else all of its folder.
func (l *policyLaw) compile(earlier *policyLaw) error {
	if l.written == nil && earlier != nil && l.folder == earlier.folder {
		l.patterns = earlier.patterns
		return nil
	}
	if l.written == nil {
		l.written = []string{"."}
	}
	for _, text := range l.written {
		if text = strings.TrimSpace(text); text == "" {
			return errors.New(`one of this law's paths is empty; write "**" for the whole project`)
		}
		pattern, err := newPathPattern(text, l.folder)
		if err != nil {
			return err
		}
		l.patterns = append(l.patterns, pattern)
	}
	return nil
}

// HasLaws reports whether any law is in force.
func (p *Policy) HasLaws() bool { return len(p.laws) > 0 }

// LawsAt lists the laws that cover a file, given by its absolute path.
func (p *Policy) LawsAt(file string, w *Workspace) []Law {
	return p.lawsWith(func(pattern pathPattern) bool { return pattern.matches(file, w) })
}

// LawsBelow lists the laws that could cover a file in a folder, whatever it holds now.
func (p *Policy) LawsBelow(dir string, w *Workspace) []Law {
	anything := *w
	anything.Holds = func(string, func(string) bool) bool { return true }
	return p.lawsWith(func(pattern pathPattern) bool {
		return pattern.matches(dir, w) || pattern.matchesInside(dir, &anything)
	})
}

// lawsWith gives each ID once, with its first wording and its highest severity.
func (p *Policy) lawsWith(test func(pathPattern) bool) (laws []Law) {
	for _, law := range p.laws {
		if !slices.ContainsFunc(law.patterns, test) {
			continue
		}
		i := slices.IndexFunc(laws, func(l Law) bool { return l.ID == law.ID })
		if i < 0 {
			laws = append(laws, law.Law)
		} else if law.Verdict > laws[i].Verdict {
			laws[i].Verdict, laws[i].Source = law.Verdict, law.Source
		}
	}
	return laws
}
