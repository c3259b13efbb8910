package saves

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/world"
)

// Before saves what the effects would destroy, and marks those of which all is saved. The error says why
// something is not. The save is nil if nothing is, or if nothing needed to be.
func (s Store) Before(ctx context.Context, disk *world.World, project string, effects []capability.Effect) (*Save, error) {
	c := s.collect(ctx, disk, Call, project)
	left, faults := leftBy(effects), make([]error, len(effects))
	for i := range effects {
		for _, l := range effects[i].Losses {
			c.lostRefs[l.Ref] = true
		}
	}
	// Where not all fits, what counts comes first.
	for _, minor := range [...]bool{false, true} {
		for i := range effects {
			faults[i] = cmp.Or(faults[i], c.losses(&effects[i], minor, left))
		}
	}
	if len(c.Things) > 0 {
		c.besides(effects, left)
	}
	save, err := c.finish()
	for i := range effects {
		e := &effects[i]
		copied := faults[i] == nil && err == nil
		e.Saved = len(e.Losses) > 0 && copied && e.Stake != capability.Unseen
	}
	return save, cmp.Or(err, cmp.Or(faults...))
}

func (c *collector) losses(e *capability.Effect, minor bool, left func(p string) string) (fault error) {
	var staged []string
	repository := ""
	// The oldest stash comes first, since each returns on top.
	for _, l := range slices.Backward(e.Losses) {
		var err error
		switch {
		case l.Minor != minor:
		case l.Kind == capability.LostFile:
			err = c.path(Thing{Path: l.Path, After: left(l.Path)})
		case l.Kind == capability.LostIndex:
			staged, repository = append(staged, l.Path), l.Repository
		case l.Kind == capability.LostUnlisted:
			err = errors.New("guard cannot copy " + l.Name)
		default:
			err = c.commits(l)
		}
		fault = cmp.Or(fault, err)
	}
	if staged != nil {
		fault = cmp.Or(fault, c.index(repository, staged))
	}
	return fault
}

// leftBy returns what the effects will leave at a path, for [Thing.After].
func leftBy(effects []capability.Effect) func(p string) string {
	writes := map[string]*capability.Effect{}
	for i := range effects {
		switch e := &effects[i]; e.Capability {
		case capability.FileWrite:
			writes[e.Target.Path] = e
		case capability.DataDestroy:
			for _, l := range e.Losses {
				writes[l.Path] = e
			}
		case capability.FileDelete:
			delete(writes, e.Target.Path)
		default:
		}
	}
	return func(p string) string {
		e := writes[p]
		if e == nil {
			return Gone
		}
		if e.Content != nil {
			if text, known := e.Content(); known {
				return blobOf([]byte(text))
			}
		}
		return ""
	}
}

// besides adds, as far as there is room, what is moved, and what goes with the lost files although git has it.
func (c *collector) besides(effects []capability.Effect, left func(p string) string) {
	c.SaveFiles = min(c.SaveFiles, len(c.Things)+limit.BesideFiles)
	for i := range effects {
		e := &effects[i]
		t := e.Target
		if t.Machine != "" || t.Place != capability.Project || t.Precision == capability.Unknown {
			continue
		}
		repo := c.disk.Repo(path.Dir(t.Path))
		switch changed := e.Capability == capability.FileDelete || e.Capability == capability.FileWrite; {
		case e.Capability == capability.FileMove:
			_ = c.path(Thing{Path: t.Path, After: Gone, Beside: true})
		case !changed || repo == nil || c.fits(0) != nil:
		case e.Recursive && e.Capability == capability.FileDelete && repo.MayTrack(t.Path):
			names, _ := repo.Git("ls-files", "-z", "--", ":(literal)"+strings.TrimPrefix(t.Path, repo.Top+"/"))
			for name := range strings.SplitSeq(names, "\x00") {
				_ = c.path(Thing{Path: path.Join(repo.Top, name), After: Gone, Beside: true})
			}
		case repo.Indexed(t.Path):
			_ = c.path(Thing{Path: t.Path, After: left(t.Path), Beside: true})
		}
	}
}
