package judge

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/mask"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/review"
	"guard/internal/world"
	"guard/ledger"
)

// docket sorts the changes that laws cover into those for the reviewer and those that cannot be sent.
type docket struct {
	policies  *policies
	workspace *capability.Workspace
	session   *classify.Session
	disk      *world.World
	panel     review.Panel

	// changes and effects go together. Each effect has the one file as its target.
	changes []review.Change
	effects []capability.Effect
	unsent  []capability.Finding
}

// newDocket takes the call's directory, and the name of the cache that it may use.
func newDocket(p *policies, s *capability.Situation, session *classify.Session, dir, cache string) *docket {
	finder := mask.NewFinder(session, dir)
	return &docket{policies: p, workspace: &s.Workspace, session: session, disk: p.user.Disk, panel: review.Panel{
		Reviewer: *s.Policy.Reviewer(), Home: p.user.Home, Project: fspath.Native(p.project), Cache: p.user.Reviews(cache),
		Hide: func(line string) string { return mask.Hide(line, finder.Find(line)) },
	}}
}

func (d *docket) policyIn(folder string) *capability.Policy {
	return d.policies.merged(d.policies.here, d.policies.finder.Over(folder))
}

func (d *docket) lawsAt(file string) []capability.Law {
	return d.policyIn(path.Dir(file)).LawsAt(file, d.workspace)
}

func (d *docket) lawsBelow(folder string) []capability.Law {
	return d.policyIn(folder).LawsBelow(folder, d.workspace)
}

func (d *docket) name(file string) string {
	if rest, ok := fspath.Below(file, d.policies.project); ok {
		return rest
	}
	return d.policies.user.Short(fspath.Native(file))
}

// obstacle is what keeps a change from the reviewer. why completes "since".
type obstacle struct{ why, safer string }

var (
	unknownContent = obstacle{"its new content cannot be worked out", "spell the change out, with a file tool or a patch."}
	unknownPath    = obstacle{"the files cannot be worked out", "name each file, or use a file tool or a patch."}
	tooLarge       = obstacle{"the change is too large to send whole", "make it in smaller steps."}
	notText        = obstacle{why: "it is not text"}
	secretFile     = obstacle{why: "it holds secrets, and is never sent"}
)

func (d *docket) setAside(e *capability.Effect, laws []capability.Law, o obstacle) {
	if laws != nil {
		d.unsent = append(d.unsent, d.policyIn(e.Target.Path).Unreviewed(e, laws, o.why, o.safer))
	}
}

// candidate is a covered file, with its bytes before and after. They report whether they are whole.
type candidate struct {
	effect        capability.Effect
	laws          []capability.Law
	before, after func() (string, bool)
	existed, gone bool
	// source is another file that the content comes from. It may be empty.
	source string
}

func (d *docket) add(c candidate) {
	c.effect.Losses = nil // A grant about the change holds whatever else is at stake.
	before, whole := c.before()
	after, known, status := "", true, review.Deleted
	if !c.gone {
		after, known = c.after()
		if status = review.Edited; !c.existed {
			status = review.Added
		}
	}
	before, after = review.Text(before), review.Text(after)
	unchanged := known && whole && before == after
	switch {
	case unchanged, c.gone && strings.Contains(before, "\x00"):
	case !known:
		d.setAside(&c.effect, c.laws, unknownContent)
	case strings.Contains(before+after, "\x00"):
		d.setAside(&c.effect, c.laws, notText)
	case !whole || len(after) > limit.FileBytes:
		d.setAside(&c.effect, c.laws, tooLarge)
	case c.source != "" && d.session.IsSecretFile(c.source):
		d.setAside(&c.effect, c.laws, secretFile)
	default:
		d.addChange(&c.effect, review.Change{Status: status, Diff: review.Hunks(before, after), Laws: c.laws})
	}
}

func (d *docket) addChange(e *capability.Effect, c review.Change) {
	c.Path = e.Target.Name
	repeats := func(other review.Change) bool { return other.Path == c.Path && other.Diff == c.Diff }
	switch {
	case slices.ContainsFunc(e.Origins, capability.Origin.Secret) || d.session.IsSecretFile(e.Target.Path):
		d.setAside(e, c.Laws, secretFile)
	case review.Size(c) > d.panel.Capacity():
		d.setAside(e, c.Laws, tooLarge)
	case !slices.ContainsFunc(d.changes, repeats):
		d.changes, d.effects = append(d.changes, c), append(d.effects, *e)
	}
}

// hear has some of the changes reviewed. Among the findings, those that allow are warnings.
func (d *docket) hear(from, to int, timeout time.Duration, late error) ([]capability.Finding, *ledger.Review, error) {
	// The reviewer has a process group of its own, which a signal to guard would not reach.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, late)
	defer cancel()
	breaches, record, err := d.panel.Review(ctx, d.changes[from:to])
	if err != nil {
		return nil, record, fmt.Errorf("a law covers the change, and its reviewer %w", err)
	}
	var findings []capability.Finding
	for _, b := range breaches {
		f := b.Law.Breach(&d.effects[from+b.Change])
		for _, o := range b.Objections[:min(len(b.Objections), limit.ShownFindings)] {
			f.Evidence = append(f.Evidence, "Quote: "+strings.Join(strings.Fields(o.Quote), " "))
			if reason := strings.Join(strings.Fields(o.Reason), " "); reason != "" {
				f.Evidence = append(f.Evidence, "Reviewer: "+reason)
			}
		}
		findings = append(findings, f)
	}
	return findings, record, nil
}

func (d *docket) overdue() error {
	return fmt.Errorf("timed out after %v", d.panel.Timeout)
}
