package hook

import (
	"slices"
	"strings"
	"time"

	"guard/capability"
	"guard/hook/internal/host"
	"guard/ledger"
)

// grantSource connects one call to what people have granted. The zero value has no grants.
type grantSource struct {
	book *ledger.Ledger
	// call has the fields that select grants, all but the repository.
	call ledger.Entry
	// request and route are set for a call that may really run, and so uses grants up.
	request *host.Request
	route   string
}

func grantsOf(book *ledger.Ledger, request *host.Request) grantSource {
	return grantSource{book: book, call: *identify(book, request)}
}

// spending makes the source use up the grants that a call relies on. args are those of the hook entry.
func (g grantSource) spending(request *host.Request, args []string) grantSource {
	g.request, g.route = request, request.Event+" "+strings.Join(args, " ")
	return g
}

// decide reaches a decision with the grants, and again without any that another call has used up.
func (g grantSource) decide(repository string, with func([]capability.Grant) capability.Decision) (capability.Decision, error) {
	if g.book == nil {
		return with(nil), nil
	}
	g.call.Repository = repository
	grants, err := g.book.GrantsFor(&g.call)
	for err == nil {
		d := with(grants)
		var gone string
		if gone, err = g.spend(d, grants); gone == "" {
			return d, err
		}
		grants = slices.DeleteFunc(grants, func(grant capability.Grant) bool { return grant.Once && grant.ID == gone })
	}
	return capability.Decision{}, err
}

// spend uses up the single-use grants behind a decision, and returns the ID of one that is gone.
func (g grantSource) spend(d capability.Decision, grants []capability.Grant) (gone string, err error) {
	for _, grant := range grants {
		relied := grant.Once && slices.ContainsFunc(d.Findings, func(f capability.Finding) bool { return f.Grant == grant.ID })
		switch {
		case !relied:
		case g.request == nil:
			if !g.unspent(grant.ID) {
				return grant.ID, nil
			}
		case g.request.Delivered(d.Verdict) != capability.Deny:
			admitted, err := g.book.Spend(grant.ID, g.use())
			if !admitted {
				return grant.ID, err
			}
		}
	}
	return "", nil
}

func (g grantSource) unspent(id string) bool {
	inForce, err := g.book.Grants()
	return err == nil && slices.ContainsFunc(inForce, func(grant capability.Grant) bool { return grant.ID == id })
}

func (g grantSource) use() ledger.Use {
	return ledger.Use{
		Time: time.Now(), Session: g.call.Session, ToolUse: g.call.ToolUse, Route: g.route,
		// Cursor also runs Claude Code's entry, with the same event and the same arguments.
		Repeats: g.request.Host == &host.Cursor && strings.EqualFold(g.request.Event, "preToolUse"),
	}
}

// standing leaves out the findings that a grant lifted.
func standing(findings []capability.Finding) []capability.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f capability.Finding) bool { return f.Grant != "" })
}
