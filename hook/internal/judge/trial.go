package judge

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/account"
	"guard/internal/fspath"
	"guard/internal/hint"
	"guard/internal/review"
	"guard/internal/world"
	"guard/ledger"
)

// Trial holds changes that have already been made against the laws.
type Trial struct {
	// Diff is a unified diff. If it is empty, the uncommitted changes are judged.
	Diff string
	// Progress is told of each stage as it begins, with the files that it is about.
	Progress func(stage string, files []string)
}

// Tried is what came of a [Trial].
type Tried struct {
	// Files lists those that were reviewed.
	Files []string
	// Breaches have the verdict of their law, and so Allow for a warning. Unsent is about the files that were not reviewed.
	Breaches, Unsent []capability.Finding
	Reviews          []*ledger.Review
}

// Run judges the project around the working directory. It records nothing, and heeds no grant.
func (t Trial) Run() (tried Tried, err error) {
	d, err := docketHere()
	if err != nil {
		return tried, err
	}
	if t.Diff != "" {
		err = d.addDiff(t.Diff)
	} else {
		err = d.addUncommitted()
	}
	if err = cmp.Or(err, d.policies.err); err != nil {
		return tried, err
	}
	tried.Unsent = d.unsent
	// Each file goes whole, with as many others as fit.
	for from, to := 0, 0; from < len(d.changes); from = to {
		var files []string
		for ; to < len(d.changes) && review.Size(d.changes[from:to+1]...) <= d.panel.Capacity(); to++ {
			files = append(files, d.changes[to].Path)
		}
		d.panel.Progress = func(stage string) { t.Progress(stage, files) }
		breaches, record, err := d.hear(from, to, d.panel.Timeout, d.overdue())
		if err != nil {
			return tried, err
		}
		tried.Files, tried.Breaches = append(tried.Files, files...), append(tried.Breaches, breaches...)
		tried.Reviews = append(tried.Reviews, record)
	}
	return tried, nil
}

func docketHere() (*docket, error) {
	user, _, err := account.Here()
	if err != nil {
		return nil, err
	}
	dir, _ := os.Getwd() // It has just been found.
	session := classify.Open(classify.Setting{Home: user.Home, Getenv: user.Getenv, Start: dir, Facts: &capability.FactSet{}})
	policies := (&Judge{User: user}).policiesFor(user, session.Project(), dir)
	s := &capability.Situation{Policy: *policies.merged(policies.here, nil), Workspace: workspace(user, session.Project())}
	if policies.err != nil {
		return nil, policies.err
	}
	if s.Policy.Reviewer() == nil {
		return nil, hint.New("no reviewer is named, so nothing was reviewed",
			`Add [review] and a line such as with = "claude" to `+user.Policy()+". A project's policy cannot name one.")
	}
	session.Secret = policies.secrets(&s.Policy, &s.Workspace)
	// An agent may run this command with another reviewer behind the same name, so the hook keeps its own answers.
	return newDocket(policies, s, session, dir, "command"), nil
}

func (d *docket) changeOf(file string) capability.Effect {
	return capability.Effect{Step: "The change", Target: capability.Target{Path: file, Name: d.name(file)}}
}

func (d *docket) addUncommitted() error {
	repo := d.disk.Repo(cmp.Or(d.policies.project, "/"))
	if repo == nil {
		return hint.New("this folder is in no git repository", "Give the changes as a diff: diff -u OLD NEW | guard review")
	}
	files, err := repo.Uncommitted()
	if err != nil {
		return fmt.Errorf("git cannot list the uncommitted changes: %w", err)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		if laws := d.lawsAt(file); laws != nil {
			saved, existed := repo.CommittedBytes(file)
			d.add(candidate{
				effect: d.changeOf(file), laws: laws, existed: existed, gone: d.disk.Kind(file) != world.File,
				before: func() (string, bool) { return saved, true }, after: d.onDisk(file),
			})
		}
	}
	return nil
}

func (d *docket) addDiff(text string) error {
	parts, err := review.ParseDiff(text)
	if err != nil {
		return hint.With(fmt.Errorf("the input is no unified diff: %w", err), "Try: git diff --no-color | guard review")
	}
	for _, part := range parts {
		file, old := d.locate(cmp.Or(part.To, part.From)), d.locate(cmp.Or(part.From, part.To))
		e, laws, oldLaws := d.changeOf(file), d.lawsAt(file), d.lawsAt(old)
		// Without git's word for it, two names are an original and its edited copy.
		if part.Moved && !slices.Equal(laws, oldLaws) {
			why := obstacle{"it comes from " + d.name(old) + ", which has other laws", "make the diff with --no-renames."}
			d.setAside(&e, slices.Concat(laws, oldLaws), why)
		}
		if laws == nil {
			laws = oldLaws
		}
		switch {
		case laws == nil:
		case part.Binary && part.To != "":
			d.setAside(&e, laws, notText)
		case part.Hunks == "":
		case d.session.IsSecretFile(old):
			d.setAside(&e, laws, secretFile)
		default:
			d.addChange(&e, review.Change{Status: part.Status(), Diff: part.Hunks, Laws: laws})
		}
	}
	return nil
}

// locate starts a diff's path at the top of the project, as git does.
func (d *docket) locate(name string) string {
	file := fspath.Join("", d.policies.project, fspath.From(name))
	return path.Join(d.disk.Resolve(path.Dir(file)), path.Base(file))
}
