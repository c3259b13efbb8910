package capability

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// policyRule is a [[rule]], or one pattern of a protect list.
type policyRule struct {
	id      string
	verdict Verdict
	line    *PolicyLine

	command *commandPattern
	effect  *effectPattern
	path    *pathPattern
	content *regexp.Regexp
}

func newPolicyRule(line *PolicyLine) (*policyRule, error) {
	if err := checkRuleKeys(line); err != nil {
		return nil, err
	}
	r := &policyRule{id: line.Value, verdict: *line.Verdict, line: line}
	var err error
	switch {
	case line.Command != "":
		r.command, err = newCommandPattern(line.Command)
	case line.Effect != "":
		r.effect, err = newEffectPattern(line.Effect, line.Target)
	case line.Path != "":
		r.path = new(pathPattern)
		*r.path, err = newPathPattern(line.Path, line.folder)
	}
	if err != nil || line.Content == "" {
		return r, err
	}
	if r.content, err = regexp.Compile("(?m)" + line.Content); err != nil {
		return nil, fmt.Errorf("this rule's content is no regular expression (%s); for plain text write '%s'",
			strings.ReplaceAll(strings.TrimPrefix(err.Error(), "error parsing regexp: "), "(?m)", ""), regexp.QuoteMeta(line.Content))
	}
	return r, nil
}

func checkRuleKeys(line *PolicyLine) error {
	subject := cmp.Or(line.Command, line.Tool, line.Path, line.Effect)
	switch {
	case line.Content != "" && line.Path == "":
		return errors.New(`this rule has content but no path; add path = "**" for the whole project`)
	case line.Existing && line.Path == "":
		return errors.New(`existing goes with a path; add one, such as path = "tests/**"`)
	case line.Target != "" && line.Effect == "":
		return errors.New(`a target goes with an effect; add one, such as effect = "push"`)
	case subject == "":
		return errors.New("this rule needs a command, a tool or a path, or an effect")
	case subject != line.Command+line.Tool+line.Path+line.Effect:
		return errors.New("a rule takes only one of command, tool and path, or else an effect; write one rule for each")
	case line.Verdict == nil:
		return errors.New(`this rule needs a verdict: "allow", "ask" or "deny"`)
	case line.Content != "" && *line.Verdict == Allow:
		return errors.New("a rule with content can only ask or deny")
	}
	return nil
}

// judge returns the findings of the policy's own rules about an effect.
func (p *Policy) judge(e *Effect, s *Situation) []Finding {
	var findings []Finding
	for _, r := range p.rules {
		verdict := max(r.verdict, p.verdict(r.id, Allow))
		if verdict == Allow {
			continue
		}
		action, certain := r.objectsTo(e, s)
		if action == "" {
			continue
		}
		if !certain {
			verdict = Ask
		}
		f := r.finding(e, action, verdict)
		if f.Floor = p.floor(r.id); r.line.Layer == OrganisationLayer {
			f.Floor = max(f.Floor, r.verdict)
		}
		f.Floor = min(f.Floor, verdict)
		findings = append(findings, f)
	}
	return findings
}

func (r *policyRule) finding(e *Effect, action string, verdict Verdict) Finding {
	f := (&Rule{ID: r.id, Verdict: verdict}).Finding(e, action)
	f.Policy = r.line.Source()
	if r.command != nil {
		f.Target = r.line.Command
	} else if e.Capability == FileWrite && r.effect != nil {
		f.Target += " " + strings.Join(namesOf(e), " ") // A grant for one dependency covers no other.
	}
	if reason := strings.Join(strings.Fields(r.line.Reason), " "); reason != "" {
		f.Message += " " + reason
	}
	return f
}

// objectsTo completes "Step would ..." if the effect is, or may be, what the rule is about.
func (r *policyRule) objectsTo(e *Effect, s *Situation) (action string, certain bool) {
	w, policy := &s.Workspace, "the "+string(r.line.Layer)+"'s policy"
	switch {
	case r.effect != nil:
		return r.effect.objectsTo(e, policy)
	case r.command != nil:
		if e.Capability != ProgramRun {
			break
		}
		if matched, _ := r.command.match(e.Run, w.Home, true); matched {
			return fmt.Sprintf("go against %s on %q", policy, r.line.Command), true
		}
	case r.path == nil:
		if r.namesTool(e) {
			return fmt.Sprintf("go against %s on the tool %q", policy, r.line.Tool), true
		}
	case e.Target.Machine != "", !touchesFile(e), clearsBytecode(e):
	case r.line.Existing && !s.changesExisting(e, r.path):
	case r.content != nil:
		return r.objectsToContent(e, w, policy)
	case r.path.matches(e.Target.Path, w):
		return fileVerb(e) + " " + e.Target.Name + ", which " + policy + " protects", !r.line.Existing || e.Definite()
	case !e.Recursive, e.Capability == FileWrite, e.Target.Precision == Unknown:
	case r.path.matchesInside(e.Target.Path, w):
		return fileVerb(e) + " " + e.Target.Name + ", which holds files that " + policy + " protects", true
	}
	return "", false
}

// changesExisting reports whether the effect reaches a matching file that is there, and that this agent session did not make.
func (s *Situation) changesExisting(e *Effect, pattern *pathPattern) bool {
	w, file := &s.Workspace, e.Target.Path
	// The copy of a folder is followed by a write of each file that it replaces.
	copiesFolder := e.Recursive && e.Capability == FileWrite
	if copiesFolder || !pattern.matches(file, w) && !e.Recursive {
		return false
	}
	isOld := func(file string) bool {
		return s.Facts == nil || !slices.ContainsFunc(s.Facts.At(file), func(f Fact) bool { return f.Kind == FileCreated })
	}
	return w.Holds != nil && w.Holds(file, isOld)
}

// clearsBytecode reports an everyday clean-up that reaches into every folder of Python code, protected or not.
func clearsBytecode(e *Effect) bool {
	return e.Capability == FileDelete && strings.Contains(e.Target.Path+"/", "/__pycache__/")
}

func (r *policyRule) namesTool(e *Effect) bool {
	return e.Capability == ToolUse && r.line.Tool != "" && wildcard(strings.ToLower(r.line.Tool), strings.ToLower(e.Target.Name))
}

// objectsToContent never quotes what matched, since that is file content and may be a secret.
func (r *policyRule) objectsToContent(e *Effect, w *Workspace, policy string) (action string, certain bool) {
	if e.Capability != FileWrite || !r.path.matches(e.Target.Path, w) {
		return "", false
	}
	content, known := "", false
	if e.Content != nil {
		content, known = e.Content()
	}
	switch {
	case !known:
		return "change " + e.Target.Name + " in a way that guard cannot check against " + policy, false
	case r.addsMatch(e.Target.Path, content, w):
		return "write text to " + e.Target.Name + " that goes against " + policy, true
	}
	return "", false
}

// addsMatch lets a file keep the matches that it had, so that an old fault does not stop every edit of it.
func (r *policyRule) addsMatch(file, content string, w *Workspace) bool {
	matches := r.content.FindAllString(strings.ReplaceAll(content, "\r\n", "\n"), -1)
	had := map[string]int{}
	if len(matches) > 0 && w.Read != nil {
		for _, match := range r.content.FindAllString(w.Read(file), -1) {
			had[match]++
		}
	}
	for _, match := range matches {
		if had[match]--; had[match] < 0 {
			return true
		}
	}
	return false
}
