package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/entry"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/internal/world"
)

// Fault is a reason why a host would not run guard, with what a person can do about it.
type Fault struct{ Problem, Repair string }

// Installed is an entry that gates tool calls, and where it stands.
type Installed struct {
	entry.Entry
	Layer Layer
}

// Examine finds a host's entries, the user's and the project's, and all that keeps them from counting.
func Examine(site Site) (entries []Installed, faults []Fault) {
	hooks, _ := site.Host.Entry.(host.Hooks)
	wrapped := site.Getenv(hooks.WrappedBy) != ""
	for _, l := range existingLayers(site) {
		c := l.read()
		wrapper, _ := c.values.Table("env")[hooks.WrappedBy].(string)
		wrapped = wrapped || wrapper != ""
		for _, e := range c.entries {
			if e.Gates {
				entries = append(entries, Installed{e, l})
			}
		}
		faults = append(faults, l.faults(c)...)
		if list := l.disabling(c.values, site.Project); list != "" {
			problem := list + " in " + l.shortPath() + " names guard's entry"
			faults = append(faults, Fault{problem, "Remove it from that list."})
		}
	}
	if wrapped && len(entries) > 0 && !slices.ContainsFunc(entries, func(e Installed) bool { return e.Program != "" }) {
		problem := hooks.WrappedBy + " wraps the entry, and can keep guard from running"
		faults = append(faults, Fault{problem, site.In("").Reconnect()})
	}
	return entries, append(faults, envFileFaults(site)...)
}

func envFileFaults(site Site) (faults []Fault) {
	for name := range strings.FieldsSeq(site.Host.Settings.EnvFiles) {
		for _, folder := range slices.Compact([]string{site.Home, cmp.Or(site.Project, site.Home)}) {
			file := filepath.Join(folder, name)
			saved, _ := site.Disk.Head(file, limit.FileBytes)
			if off := site.Host.OffInEnvFile(textfile.Text(saved)); off != "" {
				problem := off + " in " + site.Short(file) + " switches hooks off"
				faults = append(faults, Fault{problem, "Remove that line."})
			}
		}
	}
	return faults
}

// Unreported lists the events after a tool call on which the host would not run guard.
func Unreported(site Site) []string {
	missing := slices.Clone(entry.FormatOf(site.Host).AfterEvents())
	for _, l := range existingLayers(site) {
		c := l.read()
		trust, file := l.Trust()
		for _, e := range c.entries {
			trusted := file == "" || slices.Contains(trust.Trusted(Layer{l.Site, file}.read().values, c.text), e.Event)
			if e.Matcher == "" && c.ignored == nil && trusted {
				missing = slices.DeleteFunc(missing, func(event string) bool { return event == e.Event })
			}
		}
	}
	return missing
}

func existingLayers(site Site) []Layer {
	patterns := site.In("").Patterns()
	if site.Project != "" {
		patterns = append(patterns, site.Patterns()...)
	}
	return site.existing(patterns)
}

func (s Site) existing(patterns []Layer) (layers []Layer) {
	for _, pattern := range patterns {
		folder := filepath.Dir(pattern.Path)
		files, _ := s.Disk.List(fspath.From(folder)) // What cannot be listed holds no settings for the host either.
		for _, file := range files {
			l := Layer{pattern.Site, filepath.Join(folder, file.Name)}
			isProfile := strings.HasSuffix(l.Path, "."+s.Host.Settings.Profiles)
			if pattern.Fits(file.Name) && !isProfile && !slices.ContainsFunc(layers, func(k Layer) bool { return k.Path == l.Path }) {
				layers = append(layers, l)
			}
		}
	}
	return layers
}

func (l Layer) faults(c content) (faults []Fault) {
	add := func(repair, format string, args ...any) {
		faults = append(faults, Fault{fmt.Sprintf(format, args...), repair})
	}
	if lock := l.lock(c.values); lock != "" {
		add(l.Reconnect(), "%s in %s admits only an organisation's hooks", lock, l.shortPath())
	} else if off := l.offSwitch(c.values); off != "" {
		add("Remove that setting.", "%s in %s switches hooks off", off, l.shortPath())
	}
	if c.ignored != nil && (len(c.entries) > 0 || l.Path == l.File()) {
		add("Mend that file.", "%s ignores %s, and any hook in it: %v", l.Host.Name, l.shortPath(), c.ignored)
	}
	if hidden := l.Host.Settings.Hidden; hidden != nil && hidden(c.values, l.Path) && len(l.Entries()) > 0 {
		add("Move yours to "+l.Short(l.File())+".", "%s skips hooks in %s beside guard's", l.Host.Name, l.shortPath())
	}
	for _, e := range c.entries {
		if e.Gates && e.Matcher != "" {
			add(l.Reconnect(), "the entry in %s covers only the tools that match %q", l.shortPath(), e.Matcher)
		}
	}
	if _, file := l.Trust(); file != "" && c.ignored == nil && len(c.entries) > 0 {
		faults = append(faults, l.trustFault(Layer{l.Site, file}.read().values, c.text)...)
	}
	return faults
}

// trustFault returns one fault or nil.
func (s Site) trustFault(config host.Values, hooks string) []Fault {
	if trust, _ := s.Trust(); !trust.Holds(config, hooks) {
		return []Fault{{s.Host.Name + " does not trust the entry in " + s.Short(s.File()) + ", and silently skips it", s.Reconnect()}}
	}
	if s.Project != "" && config.Table("projects").Table(s.Project)["trust_level"] != "trusted" {
		return []Fault{{
			s.Host.Name + " does not trust this project, and so skips its hooks", "Start " + s.Host.ID + " in the project, and trust it.",
		}}
	}
	return nil
}

// guards reports whether the layer holds an entry that the host would run.
func (l Layer) guards() bool {
	c := l.read()
	return slices.ContainsFunc(c.entries, func(e entry.Entry) bool { return e.Gates }) && len(l.faults(c)) == 0
}

// Lapse says how a file that has just changed would end guard's hook in a running session of the host.
// It returns "" if the hook lives on.
func Lapse(site Site, changed string) string {
	layers := existingLayers(site)
	l := Layer{site.In(""), changed}
	i := slices.IndexFunc(layers, func(k Layer) bool { return world.SameFile(k.Path, changed) })
	if i >= 0 {
		l = layers[i]
	}
	if off := l.offSwitch(l.read().values); off != "" {
		return "switch hooks off, with " + off
	}
	if (i >= 0 || changed == l.File()) && !slices.ContainsFunc(layers, Layer.guards) {
		return "leave no working entry for guard's hook"
	}
	return ""
}
