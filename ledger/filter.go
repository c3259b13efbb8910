package ledger

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"guard/capability"
)

// Filter selects entries. The zero value selects all.
type Filter struct {
	// Verdicts selects calls with any of these verdicts.
	Verdicts []capability.Verdict
	// Rule is a rule's ID, or a pattern such as "git.*".
	Rule    string
	Host    string
	Session string // or its beginning
	// Project is the path of a project, of a folder in it, or of its main worktree.
	Project      string
	Since, Until time.Time
	// Text selects the entries whose call holds it, in either case of the letters A to Z.
	Text string
	// Folded leaves out the reports that a call ran, which that call's own entry tells too.
	Folded bool
	// About selects the acts that concern this ID.
	About string
	// After selects entries with a greater Seq.
	After int64
	// Limit keeps only so many of the newest matches.
	Limit int
	// AllowedAfter leaves out the allowed calls up to this Seq that have no findings or details.
	AllowedAfter int64
}

// Stops selects the calls that were not allowed.
func Stops() Filter { return Filter{Verdicts: []capability.Verdict{capability.Ask, capability.Deny}} }

// Narrows reports whether the filter, apart from its Limit, can leave an entry out.
func (f *Filter) Narrows() bool {
	_, args := f.where()
	return len(args) > 1 || f.After > 0
}

func (f *Filter) where() (string, []any) {
	conditions, args := []string{"seq > ?"}, []any{f.After}
	add := func(wanted bool, condition string, values ...any) {
		if wanted {
			conditions, args = append(conditions, condition), append(args, values...)
		}
	}
	add(len(f.Verdicts) > 0, "kind = 'call' AND instr(?, verdict)", fmt.Sprint(f.Verdicts))
	add(f.Host != "", "host = ?", f.Host)
	add(f.Session != "", "instr(session, ?) = 1", f.Session)
	add(f.Project != "", "(? IN (project, repository) OR project != '' AND instr(?, project || ?) = 1)",
		f.Project, f.Project, string(filepath.Separator))
	const detailed = `details != '' AND details NOT LIKE '{"route":%'`
	const notable = "verdict != 'allow' OR kind != 'call' OR findings != '' OR " + detailed
	add(f.AllowedAfter > 0, "(seq > ? OR "+notable+")", f.AllowedAfter)
	add(f.Text != "", "instr(lower(call), lower(?))", f.Text)
	add(f.Folded, "kind != 'ran'")
	add(f.About != "", "about = ?", f.About)
	add(!f.Since.IsZero(), "time >= ?", f.Since.UnixMicro())
	add(!f.Until.IsZero(), "time < ?", f.Until.UnixMicro())
	add(f.Rule != "", `(findings != '' AND EXISTS (SELECT 1 FROM json_each(findings) WHERE value ->> 'rule' GLOB ?)
		OR details != '' AND EXISTS (SELECT 1 FROM json_each(details, '$.review.broken') WHERE value GLOB ?))`,
		f.Rule, f.Rule)
	return strings.Join(conditions, " AND "), args
}
