package windows

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
	"guard/internal/world"
)

// listing is some of what a folder holds. The disk is read only if a verdict needs the names.
type listing struct {
	root string
	// deep also lists the folders below, and hidden what is shown only with -Force.
	deep, hidden bool
	// only is File or Dir if the other kind is left out.
	only  world.Kind
	tests []func(p string) bool
	// pattern is the wildcard that selects the same names, if there is one.
	pattern string
}

func kindListedBy(method string) world.Kind {
	if strings.HasSuffix(method, "files") {
		return world.File
	} else if strings.HasSuffix(method, "directories") {
		return world.Dir
	}
	return world.Missing
}

// listingOf lists what a pattern matches in its last name.
func listingOf(pattern string) listing {
	l := listing{root: path.Dir(pattern)}.named(word.Plain(path.Base(pattern)))
	l.pattern = pattern
	return l
}

func (l listing) where(test func(p string) bool) listing {
	l.tests, l.pattern = append(slices.Clip(l.tests), test), ""
	return l
}

// some stands for a part of the listing that cannot be told.
func (l listing) some() listing { return l.where(func(string) bool { return true }) }

// named keeps what fits one of the patterns. One that is not known fits all.
func (l listing) named(patterns ...string) listing {
	takesAll := func(p string) bool { return word.In(p, "* *.*") || p == "" }
	if len(patterns) == 0 || slices.ContainsFunc(patterns, takesAll) {
		return l
	}
	return l.where(func(p string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			return Fits(word.Fill(pattern, func(int) string { return "*" }), path.Base(p))
		})
	})
}

func (l listing) except(patterns ...string) listing {
	if len(patterns) == 0 {
		return l
	}
	return l.where(func(p string) bool { return !fitsAny(patterns, path.Base(p)) })
}

func fitsAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Fits(pattern, name) })
}

func (l listing) selection(s *scene.Step) scene.Selection {
	root, onWindows := s.Path(l.root), s.OnWindows()
	// Git hides its folder on Windows, where a leading dot alone hides nothing.
	shown := func(relative string) bool {
		name := path.Base(relative)
		hidden := name == ".git" || !onWindows && name[0] == '.'
		return l.hidden || !hidden
	}
	return scene.Selection{
		Root:  root,
		Prune: func(relative string) bool { return relative != "" && (!l.deep || !shown(relative)) },
		Match: func(relative string, kind world.Kind) bool {
			wanted := l.only == world.Missing || (kind == world.Dir) == (l.only == world.Dir)
			inReach := relative != "" && (l.deep || !strings.Contains(relative, "/"))
			listed := inReach && wanted && shown(relative)
			passes := func(test func(string) bool) bool { return test(path.Join(root, relative)) }
			return listed && slice.All(l.tests, passes)
		},
	}
}

func (l listing) value(s *scene.Step) value {
	l.root = s.Path(l.root)
	return value{kind: files, text: s.Select(l.selection(s)), listing: &l}
}

// itemised gives the files of a small listing in the project, and the lines of a short file, one by one for a loop.
func (p *process) itemised(items []value) (all []value) {
	for _, item := range items {
		parts, few := []value(nil), false
		if item.kind == files {
			parts, few = p.listed(item.listing)
		} else if item.kind == text && p.SourceFile(item.text) != "" {
			parts, few = p.linesIn(item.text)
		}
		if !few {
			parts = []value{item}
		} else if item.optional {
			parts = optionally(parts)
		}
		all = append(all, parts...)
	}
	return all
}

func (p *process) listed(l *listing) (found []value, few bool) {
	if kind, exists := p.Exists(l.root); !exists || kind != world.Dir || !p.InWorkspace(l.root+"/"+word.Star) {
		return nil, false
	}
	selection, seen := l.selection(p.Step), 0
	match, prune := selection.Match, selection.Prune
	selection.Prune = func(relative string) bool { return seen > limit.GlanceEntries || prune(relative) }
	selection.Match = func(relative string, kind world.Kind) bool {
		seen++
		return seen <= limit.GlanceEntries && match(relative, kind)
	}
	for _, match := range p.Matches(p.Select(selection)) {
		sweptIn(p.Step)[match] = true
		found = append(found, fileAt(match))
	}
	// Earlier programs may have made files that the disk does not have yet, so an empty listing proves nothing.
	return found, seen <= limit.GlanceEntries && len(found) > 0 && len(found) <= limit.LoopTurns
}

// linesIn gives each line as a hole with the file's origins.
func (p *process) linesIn(content string) (lines []value, few bool) {
	if lines = linesOf(p.Resolve(content)); len(lines) > limit.LoopTurns || !listOf(lines).exact() {
		return nil, false
	}
	for i, line := range lines {
		lines[i].text = p.Lazy(func() (string, bool) { return line.text, true }, content)
	}
	return lines, true
}

// swept holds the paths that a listing gave to a loop, whose removal is a sweep and not that of a named file.
type swept map[string]bool

func sweptIn(s *scene.Step) swept { return scene.State(s, func() swept { return swept{} }) }

// removal says how a command deletes.
type removal struct {
	recursive, hidden bool
	// narrow, if not nil, applies the command's own filters.
	narrow func(listing) listing
}

// remove deletes what a path or a pattern names.
func (p *process) remove(s *scene.Step, typed string, how removal) {
	eachReading(s, typed, func(target string) {
		target = storedCase(s, target)
		switch trimmed := strings.TrimRight(target, "/"); {
		case word.HasWildcard(path.Base(trimmed)) && word.Known(trimmed):
			l := listingOf(trimmed)
			l.hidden = how.hidden || strings.HasPrefix(path.Base(trimmed), ".")
			sweep(s, l, how)
		case how.narrow != nil && s.Kind(target) != world.File:
			sweep(s, listing{root: target, hidden: how.hidden}, how)
		case how.narrow != nil &&
			!how.narrow(listing{root: "/", hidden: true}).selection(s).Match(path.Base(target), world.File):
		case sweptIn(s)[s.Path(target)]:
			s.DeleteMatch(target, how.recursive)
		default:
			s.Delete(target, how.recursive)
		}
	})
}

func sweep(s *scene.Step, l listing, how removal) {
	if how.narrow != nil {
		l = how.narrow(l)
	}
	everything := l.root + "/" + word.Star
	switch selected := s.Select(l.selection(s)); {
	case !word.Known(l.root):
		s.Delete(everything, how.recursive || l.deep)
	case s.InWorkspace(everything):
		s.Delete(selected, how.recursive)
	case len(l.tests) == 0 && (l.only != world.File || l.deep):
		// As a pattern, all that a home or a drive holds counts as the home or the drive.
		s.Delete(everything, how.recursive || l.deep)
	case l.pattern != "" && !l.deep:
		s.Delete(l.pattern, how.recursive)
		for _, match := range s.Matches(selected) {
			s.DeleteMatch(match, how.recursive)
		}
	default:
		s.Delete(selected, how.recursive)
	}
}
