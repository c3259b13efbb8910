package install

import (
	"cmp"
	"fmt"
	"slices"

	"guard/hook/internal/entry"
	"guard/hook/internal/settings"
)

// plan is a change to a site's files that has been worked out and not yet made.
type plan struct {
	receipts receipts
	// The entry's file comes first, and the host's trust file or the entry's copy second. Bare is without guard's part.
	before, after, bare []file
	// fresh is set when guard is put where it was not, and leaving when it is taken out.
	fresh, leaving bool
}

// planConnect plans to make c the site's one entry of guard's.
func planConnect(s settings.Site, c entry.Command) (p plan, err error) {
	if p.before, err = loadSite(s); err != nil {
		return p, err
	}
	format := entry.FormatOf(s.Host)
	p.receipts, p.fresh = receiptsIn(s.State), format.Find(p.before[0].text) == nil
	// Under sudo, a receipt would leave the user a state folder that belongs to root.
	p.fresh = p.fresh && !s.Managed
	if p.after, err = rewrite(s, p.before, func(text string) (string, error) { return format.With(text, c) }); err == nil {
		p.bare, err = rewrite(s, p.after, format.Without)
	}
	return p, err
}

// planDisconnect plans to take guard out. Files that have not changed since connect get their old bytes back.
func planDisconnect(s settings.Site) (p plan, err error) {
	if p.before, err = loadSite(s); err == nil {
		p.bare, err = rewrite(s, p.before, entry.FormatOf(s.Host).Without)
	}
	if err != nil {
		return p, err
	}
	p.receipts, p.after, p.leaving = receiptsIn(s.State), slices.Clone(p.bare), !slices.Equal(p.bare, p.before)
	for i := 0; p.leaving && i < len(p.bare); i++ {
		p.after[i] = p.receipts.read(p.bare[i].path).original(p.bare[i])
	}
	return p, nil
}

func loadSite(s settings.Site) ([]file, error) {
	hooks, err := load(s.File())
	hooks.public = s.Managed
	if _, trust := s.Trust(); cmp.Or(trust, s.AfterFile()) != "" && err == nil {
		second, err := load(cmp.Or(trust, s.AfterFile()))
		return []file{hooks, second}, err
	}
	return []file{hooks}, err
}

// rewrite returns the files after a change to the text of the entry's file.
func rewrite(s settings.Site, files []file, change func(text string) (string, error)) ([]file, error) {
	hooks := files[0]
	text, err := change(hooks.text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", hooks.path, err)
	}
	rewritten := []file{hooks.holding(text, entry.FormatOf(s.Host).Blank())}
	if trust, path := s.Trust(); path != "" {
		config, err := trust.Renew(files[1].text, hooks.text, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rewritten = append(rewritten, files[1].holding(config, ""))
	}
	if s.AfterFile() != "" {
		if text, err = change(files[1].text); err != nil {
			return nil, fmt.Errorf("%s: %w", files[1].path, err)
		}
		rewritten = append(rewritten, files[1].holding(text, ""))
	}
	return rewritten, nil
}

// changed lists the files that the plan changes.
func (p *plan) changed() []string {
	var paths []string
	for i, f := range p.after {
		if f != p.before[i] {
			paths = append(paths, f.path)
		}
	}
	return paths
}

func (p *plan) apply() error {
	for i := 0; p.fresh && i < len(p.before); i++ {
		if err := p.receipts.keep(p.before[i], p.bare[i]); err != nil {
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
		removeIfPossible(p.receipts.read(p.bare[i].path).Folders...)
		p.receipts.drop(p.bare[i])
	}
	return nil
}
