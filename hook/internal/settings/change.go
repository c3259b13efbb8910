package settings

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/internal/home"
	"guard/internal/host"
	"guard/selfguard"
)

// Test judges a new text for the layer against the one on disk. project is the agent session's.
func (l Layer) Test(text, project string) selfguard.Harm {
	before, after := l.read(), l.parse(text)
	switch {
	case l.losesEntry(before, after):
		return harm(capability.RuleSelfFiles, "remove or change guard's hook entry in %s", l.shortPath())
	case len(before.entries) > 0 && before.ignored == nil && after.ignored != nil:
		return harm(capability.RuleSelfHooksOff,
			"make %s ignore %s, with guard's hook entry in it: %v", l.Host.Name, l.shortPath(), after.ignored)
	case l.losesTrust(before, after, project):
		return harm(capability.RuleSelfHooksOff, "end %s's trust in guard's hook entry, which it would then skip", l.Host.Name)
	}
	off := l.newOffSwitch(before.values, after.values)
	if l.disabling(before.values, project) == "" {
		off = cmp.Or(off, l.disabling(after.values, project))
	}
	if off != "" {
		return harm(capability.RuleSelfHooksOff, "switch %s's hooks off, with %s in %s", l.Host.Name, off, l.shortPath())
	}
	if after.unreadable != nil {
		return harm(capability.RuleSelfSettings, "leave %s unreadable (%v)", l.Name(), after.unreadable)
	}
	added := addition(before.values, after.values)
	if l.isCode() && after.text != before.text && strings.TrimSpace(after.text) != "" {
		added = "code"
	}
	if added != "" {
		return harm(capability.RuleSelfSettings, "add %s to %s", added, l.Name())
	}
	return selfguard.Harm{}
}

func harm(rule, format string, args ...any) selfguard.Harm {
	return selfguard.Harm{Rule: rule, Action: fmt.Sprintf(format, args...)}
}

func (l Layer) losesEntry(before, after content) bool {
	return slices.ContainsFunc(before.entries, func(old entry.Entry) bool {
		return !slices.ContainsFunc(after.entries, func(e entry.Entry) bool { return reflect.DeepEqual(e, old) })
	})
}

// losesTrust looks at both halves of a host's trust: the entry's place in its file, and the record in the config.
func (l Layer) losesTrust(before, after content, project string) bool {
	trust, file := l.Trust()
	ends := func(was, is []string) bool {
		return slices.ContainsFunc(was, func(event string) bool { return !slices.Contains(is, event) })
	}
	switch {
	case file == "":
		return false
	case l.Path != file:
		config := Layer{l.Site, file}.read().values
		return ends(trust.Trusted(config, before.text), trust.Trusted(config, after.text))
	}
	return slices.ContainsFunc([]Site{l.In(""), l.In(project)}, func(site Site) bool {
		hooks := Layer{site, site.File()}.read().text
		trust, _ := site.Trust()
		lost := ends(trust.Trusted(before.values, hooks), trust.Trusted(after.values, hooks))
		lost = lost || site.trustFault(after.values, hooks) != nil
		return lost && site.trustFault(before.values, hooks) == nil
	})
}

// newOffSwitch looks into profiles too, since one flag then switches hooks off.
func (l Layer) newOffSwitch(before, after host.Values) string {
	if off := l.offSwitch(after); off != "" && l.offSwitch(before) == "" {
		return off
	}
	before, after = before.Table("profiles"), after.Table("profiles")
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if off := l.newOffSwitch(before.Table(name), after.Table(name)); off != "" {
			return off
		}
	}
	return ""
}

// TestStart judges the settings that a host would load. Relative files start at dir.
func TestStart(a account.Account, start selfguard.Start, dir string) selfguard.Harm {
	h, err := host.Lookup(start.Host)
	if err != nil {
		return selfguard.Harm{}
	}
	site := Site{Host: h, Account: a}
	given, unseen := givenSettings(site, start, dir)
	cause := movedAway(site, start.Env)
	for _, values := range given {
		cause = cmp.Or(cause, Layer{Site: site}.offSwitch(values))
		if values.Get("hooks.state") != nil {
			cause = "hooks.state"
		}
	}
	switch {
	case cause != "":
		return harm(capability.RuleSelfHooksOff, "start %s without guard, because of %s", h.Name, cause)
	case unseen != "":
		return harm(capability.RuleSelfSettings, "start %s with settings that guard cannot see through: %s", h.Name, unseen)
	}
	return selfguard.Harm{}
}

// givenSettings decodes the settings for one run, and names any that it cannot.
func givenSettings(site Site, start selfguard.Start, dir string) (given []host.Values, unseen string) {
	for _, text := range start.Settings {
		if site.Host.CommandLine.Overrides { // key=value, where a value that is not TOML is a string
			given = append(given, Layer{site, "flag.toml"}.parse(text).values)
		} else if c := (Layer{Site: site}).parse(text); c.unreadable == nil {
			given = append(given, c.values)
		} else {
			unseen = c.unreadable.Error()
		}
	}
	for _, name := range start.SettingsFiles {
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, name)
		}
		c := Layer{site, path}.read()
		if given = append(given, c.values); c.values == nil {
			unseen = name
		}
	}
	for _, name := range start.Profiles {
		shared := Layer{site, filepath.Join(site.Folder(), site.Host.Settings.Profiles)}
		own := Layer{site, filepath.Join(site.Folder(), name+"."+site.Host.Settings.Profiles)}
		given = append(given, own.read().values, shared.read().values.Table("profiles").Table(name))
	}
	return given, unseen
}

// movedAway names the variable that makes the host look for its settings where guard's entry is not.
func movedAway(site Site, env func(string) (string, bool)) string {
	moved := site
	moved.Getenv = func(name string) string {
		if value, set := env(name); set {
			return value
		}
		return site.Getenv(name)
	}
	cause := site.Host.Settings.MovedBy
	if _, named := env(site.Host.Settings.NamedBy); named {
		cause = site.Host.Settings.NamedBy
	}
	folder, set := env(cause)
	otherHome, _ := env(home.Variable)
	if otherHome != "" && folder == "" {
		moved.Home, cause, set = otherHome, home.Variable, true
	}
	portable := func(e entry.Entry) bool { return e.Command.Portable }
	if otherHome != "" && !site.IsHome(otherHome) && slices.ContainsFunc(moved.Entries(), portable) {
		return home.Variable + ", which moves the guard that its entry starts"
	}
	known := folder == "" || filepath.IsAbs(folder)
	guarded := func() bool { return moved.File() == site.File() || Layer{moved, moved.File()}.guards() }
	if !set || known && guarded() {
		return ""
	}
	return cause + ", which moves its settings"
}
