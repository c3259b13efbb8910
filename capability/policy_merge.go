package capability

import (
	"fmt"
	"slices"

	"guard/internal/slice"
)

// merge lays one file's lines over the stronger layers.
func (p *Policy) merge(lines []*PolicyLine) error {
	for _, line := range lines {
		if err := p.add(line); err != nil {
			return line.errorf("%w", err)
		}
	}
	// Verdicts come last, because they may name a rule from further down the file.
	for _, line := range lines {
		if line.Key != keyVerdicts {
			continue
		}
		if err := p.setVerdict(line); err != nil {
			return line.errorf("%w", err)
		}
	}
	return nil
}

func (p *Policy) add(line *PolicyLine) error {
	switch line.Key {
	case keyHosts:
		return p.addHost(line)
	case keySecrets:
		pattern, err := newPathPattern(line.Value, line.folder)
		p.secrets = append(p.secrets, secretPattern{pattern, line.Layer})
		return err
	case keyProtect:
		pattern, err := newPathPattern(line.Value, line.folder)
		p.rules = append(p.rules, &policyRule{id: ruleProtect, verdict: Ask, line: line, path: &pattern})
		return err
	case keyProduction, keySandbox:
		return p.addEnvironment(line)
	case keyRule:
		return p.addRule(line)
	case keyLaw:
		return p.addLaw(line)
	case keyReview:
		p.setReview(line)
	case keyOption:
		p.setOption(line)
	}
	return nil
}

func (p *Policy) addHost(line *PolicyLine) error {
	pattern, err := newHostPattern(line.Value)
	if line.Ignored == "" {
		p.hosts = append(p.hosts, pattern)
	}
	return err
}

func (p *Policy) addRule(line *PolicyLine) error {
	if RuleByID(line.Value) != nil {
		return fmt.Errorf("the id %q belongs to a built-in rule; choose another, or change that rule under [verdicts]", line.Value)
	}
	for _, other := range p.lines {
		if other == line {
			break
		}
		if other.Key == keyRule && other.sameFile(line) && other.Value == line.Value {
			return fmt.Errorf("line %d already has a rule with the id %q; choose another", other.Line, line.Value)
		}
	}
	rule, err := newPolicyRule(line)
	if line.Ignored == "" {
		p.rules = append(p.rules, rule)
	}
	return err
}

func (p *Policy) setVerdict(line *PolicyLine) error {
	if known := p.ruleIDs(); !slices.Contains(known, line.Value) {
		return fmt.Errorf("unknown rule %q%s; guard rules lists them", line.Value, didYouMean(line.Value, known))
	}
	if line.Ignored = p.whyIgnored(line); line.Ignored != "" {
		return nil
	}
	for _, earlier := range p.verdicts {
		if earlier.Value == line.Value {
			earlier.Overridden = *earlier.Verdict != *line.Verdict
		}
	}
	p.verdicts = append(p.verdicts, line)
	return nil
}

// whyIgnored says why a line of [verdicts] may not have its way, or returns "".
func (p *Policy) whyIgnored(line *PolicyLine) string {
	id, wanted := line.Value, *line.Verdict
	builtIn := RuleByID(id)
	switch {
	case builtIn == nil, builtIn.OptIn:
		if wanted < p.verdict(id, p.statedVerdict(id)) {
			return "[verdicts] can only tighten a policy's own rules"
		}
	case builtIn.Fixed:
		if wanted != builtIn.Verdict {
			return "no policy changes this rule"
		}
	case wanted < p.floor(id):
		return "the organisation's floor is " + p.floor(id).String()
	case line.Layer != ProjectLayer, wanted >= p.verdict(id, builtIn.Verdict):
	case line.Ignored != "": // for want of trust
		return line.Ignored
	case wanted < p.verdict(id, Allow):
		return "another file has set it to " + p.verdict(id, Allow).String() + ", which a project's policy can only tighten"
	}
	return ""
}

// statedVerdict is the strictest verdict that the policy's rules of this ID were written with.
func (p *Policy) statedVerdict(id string) Verdict {
	verdict := Allow
	if builtIn := RuleByID(id); builtIn != nil {
		verdict = builtIn.Verdict
	}
	for _, rule := range p.rules {
		if rule.id == id {
			verdict = max(verdict, rule.verdict)
		}
	}
	return verdict
}

func (p *Policy) ruleIDs() []string {
	ids := slice.Map(Rules(), func(rule Rule) string { return rule.ID })
	for _, line := range p.lines {
		if line.Key == keyRule {
			ids = append(ids, line.Value)
		}
	}
	return ids
}
