package capability

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
)

// Layer says whose policy a file is.
type Layer string

// The layers, from the strongest down.
const (
	OrganisationLayer Layer = "organisation" // sets a floor
	UserLayer         Layer = "user"         // may loosen the defaults, down to that floor
	ProjectLayer      Layer = "project"      // can only tighten, unless a person trusts it
)

// PolicyFile is the text of one layer, in UTF-8.
type PolicyFile struct {
	Layer Layer  `json:"layer"`
	Path  string `json:"path"`
	Text  []byte `json:"-"`
	// Folder is where the file's patterns start. It is empty for the top of the agent session's project.
	Folder string `json:"folder,omitempty"`
	// Accepted is the digest of the loosening lines that a person has trusted: see [Policy.Loosening].
	Accepted string `json:"-"`
}

// PolicyLine is one statement of a policy, and where it came from.
type PolicyLine struct {
	// Key is "hosts", "protect", "secrets", "production", "sandbox", "verdicts", "rule", "law", "review" or "option".
	Key string `json:"key"`
	// Value is the pattern, the ID of the rule, or the name of the option, which is SetTo something.
	Value string `json:"value"`
	SetTo string `json:"set_to,omitempty"`
	// Verdict is nil for the patterns of a list.
	Verdict *Verdict `json:"verdict,omitempty"`

	// A rule has one of Command, Tool, Path and Effect. Target lists its patterns, separated by commas.
	Command  string `json:"command,omitempty"`
	Tool     string `json:"tool,omitempty"`
	Path     string `json:"path,omitempty"`
	Content  string `json:"content,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Effect   string `json:"effect,omitempty"`
	Target   string `json:"target,omitempty"`
	Existing bool   `json:"existing,omitempty"`

	// A law has these, and its patterns in Path.
	Rule     string `json:"rule,omitempty"`
	Severity string `json:"severity,omitempty"`

	Layer Layer  `json:"layer"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	// Ignored says why the line has no effect. It is empty unless the line would loosen more than its layer may.
	Ignored string `json:"ignored,omitempty"`
	// Overridden is set on a line of [verdicts] when a later layer gives the same rule another verdict.
	Overridden bool `json:"overridden,omitempty"`
	// Trusted is set on a project's line that loosens, once a person has accepted it.
	Trusted bool `json:"trusted,omitempty"`

	folder string
	law    *policyLaw
	review *Reviewer // with the one field that the line sets
}

// Source gives the line's file and number.
func (l *PolicyLine) Source() string { return l.File + ":" + strconv.Itoa(l.Line) }

func (l *PolicyLine) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.Source(), fmt.Errorf(format, args...))
}

// The keys of a policy file.
const (
	keyFormat     = "format"
	keyHosts      = "hosts"
	keyProtect    = "protect"
	keySecrets    = "secrets"
	keyProduction = "production"
	keySandbox    = "sandbox"
	keyVerdicts   = "verdicts"
	keyRule       = "rule"
	keyOption     = "option"
)

// Policy is the merged result of the policy files. The zero value changes nothing.
type Policy struct {
	hash     string
	lines    []*PolicyLine
	hosts    []hostPattern
	secrets  []secretPattern
	verdicts []*PolicyLine // in force, by layer
	rules    []*policyRule
	options  map[string]*PolicyLine

	production, sandbox []*PolicyLine

	laws     []*policyLaw
	reviewer Reviewer
}

type secretPattern struct {
	pathPattern
	layer Layer
}

// NewPolicy merges the files, which come strongest first. An error names the file and the line.
func NewPolicy(files ...PolicyFile) (Policy, error) {
	var p Policy
	if len(files) == 0 {
		return p, nil
	}
	p.options = map[string]*PolicyLine{}
	sum := sha256.New()
	for _, file := range files {
		lines, err := parsePolicy(file)
		if err != nil {
			return Policy{}, err
		}
		if p.lines = append(p.lines, lines...); p.weighTrust(file, lines) {
			fmt.Fprint(sum, "trusted ")
		}
		if err := p.merge(lines); err != nil {
			return Policy{}, err
		}
		fmt.Fprintf(sum, "%s %d\n%s", file.Layer, len(file.Text), file.Text)
	}
	p.hash = hex.EncodeToString(sum.Sum(nil)[:8])
	return p, nil
}

// Hash identifies the text of the files. It is empty if there are none.
func (p *Policy) Hash() string { return p.hash }

// Lines lists every statement of every file, the ignored ones included.
func (p *Policy) Lines() []PolicyLine {
	lines := make([]PolicyLine, len(p.lines))
	for i, line := range p.lines {
		lines[i] = *line
	}
	return lines
}

// Ignored lists the statements that would loosen more than their layer may.
func (p *Policy) Ignored() []PolicyLine {
	return slices.DeleteFunc(p.Lines(), func(line PolicyLine) bool { return line.Ignored == "" })
}

// Secret reports whether the policy lists the file, given by its absolute path, as a secret.
func (p *Policy) Secret(path string, w *Workspace) bool {
	return slices.ContainsFunc(p.secrets, func(s secretPattern) bool { return s.matches(path, w) })
}

// verdictSetBy returns the strictest verdict that the chosen lines give a rule, or Allow if they give none.
func (p *Policy) verdictSetBy(rule string, chosen func(*PolicyLine) bool) Verdict {
	verdict := Allow
	for _, line := range p.verdicts {
		if line.Value == rule && chosen(line) {
			verdict = max(verdict, *line.Verdict)
		}
	}
	return verdict
}

// verdict returns a rule's verdict under the policy, given the one that it has without.
func (p *Policy) verdict(rule string, unchanged Verdict) Verdict {
	for _, line := range slices.Backward(p.verdicts) {
		if line.Value == rule {
			return *line.Verdict
		}
	}
	return unchanged
}

// floor returns the verdict below which the organisation lets nobody take a rule.
func (p *Policy) floor(rule string) Verdict {
	return p.verdictSetBy(rule, func(l *PolicyLine) bool { return l.Layer == OrganisationLayer })
}
