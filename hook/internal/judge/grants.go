package judge

import (
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/host"
	"guard/ledger"
)

// Grants connects one call to what people have granted. The zero value has none.
type Grants struct {
	Ledger *ledger.Ledger
	// Held are the grants where there is no ledger.
	Held []capability.Grant
	// Call has the fields that select grants, all but the repository.
	Call ledger.Entry
	// Request is set for a call that may really run, and so uses grants up. Args are those of the hook entry.
	Request *host.Request
	Args    []string
}

// decide reaches a decision with the grants, and again without any that another call has used up.
func (g Grants) decide(
	repository string, policy *capability.Policy, with func([]capability.Grant) capability.Decision,
) (capability.Decision, error) {
	if g.Ledger == nil {
		return with(g.Held), nil
	}
	g.Call.Repository = repository
	grants, err := g.Ledger.GrantsFor(&g.Call)
	for err == nil {
		d := with(grants)
		var gone string
		if gone, err = g.spend(d, policy.Deliver(&d), grants); gone == "" {
			return d, err
		}
		grants = slices.DeleteFunc(grants, func(grant capability.Grant) bool { return grant.Once && grant.ID == gone })
	}
	return capability.Decision{}, err
}

// spend uses up the single-use grants behind a decision, and returns the ID of one that is gone.
func (g Grants) spend(d capability.Decision, told capability.Verdict, grants []capability.Grant) (gone string, err error) {
	for _, grant := range grants {
		relied := grant.Once && slices.ContainsFunc(d.Findings, func(f capability.Finding) bool { return f.Grant == grant.ID })
		switch {
		case !relied:
		case g.Request == nil:
			inForce, _ := g.Ledger.Grants() // What cannot be read is not in force.
			if !slices.ContainsFunc(inForce, func(other capability.Grant) bool { return other.ID == grant.ID }) {
				return grant.ID, nil
			}
		case g.Request.Delivered(told) != capability.Deny:
			admitted, err := g.Ledger.Spend(grant.ID, g.use())
			if !admitted {
				return grant.ID, err
			}
		}
	}
	return "", nil
}

func (g Grants) use() ledger.Use {
	return ledger.Use{
		Time: time.Now(), Session: g.Call.Session, ToolUse: g.Call.ToolUse,
		Route: g.Request.Event + " " + strings.Join(g.Args, " "), Repeats: g.Request.Repeats,
	}
}

// Standing leaves out the findings that a grant lifted.
func Standing(findings []capability.Finding) []capability.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f capability.Finding) bool { return f.Grant != "" })
}
