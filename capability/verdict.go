// Package capability holds guard's vocabulary and its rules. A call is described as a list of
// [Effect] values, and [Decide] turns them into a verdict. The package does no I/O.
package capability

import (
	"fmt"
	"strings"
)

// Verdict is guard's answer to a call. A greater verdict is a stricter one.
type Verdict int

// The verdicts. Allow means "no objection", not "skip the host's own prompt".
const (
	Allow Verdict = iota
	Ask
	Deny
)

func (v Verdict) String() string {
	switch v {
	case Allow:
		return "allow"
	case Ask:
		return "ask"
	default:
		return "deny"
	}
}

// MarshalText spells the verdict as a word.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict in any letter case.
func (v *Verdict) UnmarshalText(text []byte) error {
	for candidate := Allow; candidate <= Deny; candidate++ {
		if strings.EqualFold(strings.TrimSpace(string(text)), candidate.String()) {
			*v = candidate
			return nil
		}
	}
	return fmt.Errorf("%q is not a verdict: use allow, ask or deny", text)
}
