package capability

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Why a project's line is ignored.
const (
	onlyTightens = "until guard trust accepts it, a project's policy can only tighten"
	trustEnded   = "the trust has ended, since the lines that loosen have changed; guard trust accepts them again"
)

// loosens reports a project's line that would loosen the defaults, and that a person may accept. It does not
// depend on the other files, so that no change to them can widen what was accepted.
func (l *PolicyLine) loosens() bool {
	switch {
	case l.Layer != ProjectLayer:
		return false
	case l.Key == keyVerdicts:
		rule := RuleByID(l.Value)
		adjustable := rule != nil && !rule.Fixed && !rule.OptIn
		return adjustable && *l.Verdict < rule.Verdict
	case l.Key == keyRule:
		return l.Verdict != nil && *l.Verdict == Allow
	}
	return l.Key == keyHosts || l.Key == keySandbox
}

// Loosening returns the lines of a project's file that need a person's trust, and their digest for
// [PolicyFile.Accepted]. Their order, IDs and reasons do not count, nor does the rest of the file.
func (p *Policy) Loosening(file string) (lines []PolicyLine, digest string) {
	var statements []string
	for _, l := range p.lines {
		if l.File != file || !l.loosens() {
			continue
		}
		subject := []string{l.Value}
		if l.Key == keyRule {
			subject = []string{l.Command, l.Tool, l.Path, l.Effect, l.Target, strconv.FormatBool(l.Existing)}
		}
		lines, statements = append(lines, *l), append(statements, fmt.Sprintf("%s %q %v", l.Key, subject, l.Verdict))
	}
	if lines == nil {
		return nil, ""
	}
	slices.Sort(statements)
	return lines, fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(statements, "\n"))))
}

// weighTrust marks the file's loosening lines as trusted, or as ignored. It reports the former.
func (p *Policy) weighTrust(file PolicyFile, lines []*PolicyLine) (trusted bool) {
	_, digest := p.Loosening(file.Path)
	trusted = digest != "" && digest == file.Accepted
	for _, line := range lines {
		switch {
		case !line.loosens():
		case trusted:
			line.Trusted = true
		case file.Accepted != "":
			line.Ignored = trustEnded
		default:
			line.Ignored = onlyTightens
		}
	}
	return trusted
}

// sameFile reports whether two lines have one author.
func (l *PolicyLine) sameFile(other *PolicyLine) bool {
	return l.Layer == other.Layer && l.File == other.File
}
