package install

import (
	"fmt"
	"slices"
)

// Plan is a change to a site's files that has been worked out and not yet made.
type Plan struct {
	site Site
	// The entry's file comes first, and Codex's trust file second. Bare is without guard's part.
	before, after, bare []file
	// fresh is set when guard is put where it was not, and leaving when it is taken out.
	fresh, leaving bool
}

// Command returns the command that connect writes for this binary.
func (s Site) Command(binary string) Command {
	if s.Project != "" {
		return portable
	}
	return Command{Binary: binary, StateDir: s.Machine.StateDir, ConfigDir: s.Machine.ConfigDir}
}

// Connect plans to make c the site's one entry of guard's.
func (s Site) Connect(c Command) (*Plan, error) {
	before, err := s.load()
	if err != nil {
		return nil, err
	}
	p := &Plan{site: s, before: before, fresh: len(s.Host.Entries(before[0].text)) == 0}
	if p.after, err = s.rewrite(before, &c); err != nil {
		return nil, err
	}
	p.bare, err = s.rewrite(p.after, nil)
	return p, err
}

// Disconnect plans to take guard out. Files that have not changed since connect get their old bytes back.
func (s Site) Disconnect() (*Plan, error) {
	before, err := s.load()
	if err != nil {
		return nil, err
	}
	bare, err := s.rewrite(before, nil)
	if err != nil {
		return nil, err
	}
	p := &Plan{site: s, before: before, after: slices.Clone(bare), bare: bare, leaving: bare[0] != before[0]}
	for i, f := range bare {
		if p.leaving {
			p.after[i] = s.Machine.receipt(f.path).original(f)
		}
	}
	return p, nil
}

func (s Site) load() ([]file, error) {
	paths := []string{s.File()}
	if s.Host.ID == Codex {
		paths = append(paths, s.TrustFile())
	}
	files := make([]file, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = load(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// rewrite returns the files with c as guard's entry, or with no entry if c is nil.
func (s Site) rewrite(files []file, c *Command) ([]file, error) {
	hooks, blank := files[0], "{}\n"
	var text string
	var err error
	switch {
	case s.Host.ID == OpenCode && c == nil:
		text, blank = withoutPlugin(hooks.text), ""
	case s.Host.ID == OpenCode:
		text, err = withPlugin(hooks.text, *c)
	case c == nil:
		text, err = s.Host.withoutEntry(hooks.text)
	default:
		text, err = s.Host.withEntry(hooks.text, *c)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", hooks.path, err)
	}
	rewritten := []file{hooks.holding(text, blank)}
	for _, trust := range files[1:] {
		config, err := s.retrust(trust.text, hooks.text, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", trust.path, err)
		}
		rewritten = append(rewritten, trust.holding(config, ""))
	}
	return rewritten, nil
}

// Changed lists the files that the plan changes.
func (p *Plan) Changed() []string {
	var paths []string
	for i, f := range p.after {
		if f != p.before[i] {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// Apply makes the change.
func (p *Plan) Apply() error {
	m := p.site.Machine
	for i := 0; p.fresh && i < len(p.before); i++ {
		if err := m.keepReceipt(p.before[i], p.bare[i]); err != nil {
			return err
		}
	}
	for i, f := range p.after {
		if f == p.before[i] {
			continue
		}
		if err := f.save(); err != nil {
			return err
		}
	}
	for i := 0; p.leaving && i < len(p.bare); i++ {
		removeIfPossible(m.receipt(p.bare[i].path).Folders...)
		m.dropReceipt(p.bare[i])
	}
	return nil
}
