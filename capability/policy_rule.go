package capability

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// policyRule is a [[rule]], or one pattern of a protect list.
type policyRule struct {
	id      string
	verdict Verdict
	line    *PolicyLine

	command *commandPattern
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
	subject := cmp.Or(line.Command, line.Tool, line.Path)
	switch {
	case line.Content != "" && line.Path == "":
		return errors.New(`this rule has content but no path; add path = "**" for the whole project`)
	case subject == "":
		return errors.New("this rule needs a command, a tool or a path")
	case subject != line.Command+line.Tool+line.Path:
		return errors.New("a rule takes only one of command, tool and path; write one rule for each")
	case line.Verdict == nil:
		return errors.New(`this rule needs a verdict: "allow", "ask" or "deny"`)
	case line.Content != "" && *line.Verdict == Allow:
		return errors.New("a rule with content can only ask or deny")
	}
	return nil
}

// judge returns the findings of the policy's own rules about an effect.
func (p *Policy) judge(e *Effect, w *Workspace) []Finding {
	var findings []Finding
	for _, r := range p.rules {
		verdict := max(r.verdict, p.verdict(r.id, Allow))
		if verdict == Allow {
			continue
		}
		action, certain := r.objectsTo(e, w)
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
	}
	if reason := strings.Join(strings.Fields(r.line.Reason), " "); reason != "" {
		f.Message += " " + reason
	}
	return f
}

// objectsTo completes "Step would ..." if the effect is, or may be, what the rule is about.
func (r *policyRule) objectsTo(e *Effect, w *Workspace) (action string, certain bool) {
	policy := "the " + string(r.line.Layer) + "'s policy"
	switch {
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
	case e.Target.Machine != "", !changesFile(e) && e.Capability != FileMode, clearsBytecode(e):
	case r.content != nil:
		return r.objectsToContent(e, w, policy)
	case r.path.matches(e.Target.Path, w):
		return fileVerb(e) + " " + e.Target.Name + ", which " + policy + " protects", true
	case e.Recursive && e.Capability != FileWrite && e.Target.Precision != Unknown && r.path.matchesInside(e.Target.Path, w):
		return fileVerb(e) + " " + e.Target.Name + ", which holds files that " + policy + " protects", true
	}
	return "", false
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
