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
	"guard/hook/internal/install"
	"guard/selfguard"
)

// Name is how messages call the layer.
func (l Layer) Name() string { return l.Site.Host.Name + "'s settings in " + l.shortPath() }

func (l Layer) shortPath() string { return l.Site.Machine.Short(l.Path) }

// Test judges a new text for the layer against the one on disk. project is the agent session's.
func (l Layer) Test(text, project string) selfguard.Harm {
	before, after := l.read(), l.parse(text)
	switch {
	case l.losesEntry(before, after):
		return harm(capability.RuleSelfFiles, "remove or change guard's hook entry in %s", l.shortPath())
	case len(before.entries) > 0 && before.ignored == nil && after.ignored != nil:
		return harm(capability.RuleSelfHooksOff, "make %s ignore %s, with guard's hook entry in it: %v", l.Site.Host.Name, l.shortPath(), after.ignored)
	case l.losesTrust(before, after, project):
		return harm(capability.RuleSelfHooksOff, "end Codex's trust in guard's hook entry, which it would then skip")
	}
	if off := l.newOffSwitch(before.values, after.values); off != "" {
		return harm(capability.RuleSelfHooksOff, "switch %s's hooks off, with %s in %s", l.Site.Host.Name, off, l.shortPath())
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
	return slices.ContainsFunc(before.entries, func(old install.Entry) bool {
		return !slices.ContainsFunc(after.entries, func(e install.Entry) bool { return reflect.DeepEqual(e, old) })
	})
}

// losesTrust looks at both halves of Codex's trust: the entry's place in its file, and the record in the config.
func (l Layer) losesTrust(before, after content, project string) bool {
	if l.Site.Host.ID != install.Codex {
		return false
	}
	if l.isCodexHooks() {
		config := Layer{l.Site, l.Site.TrustFile()}.read().values
		return l.Site.Trusted(config, before.text) && !l.Site.Trusted(config, after.text)
	}
	if l.Path != l.Site.TrustFile() {
		return false
	}
	site := l.Site
	for _, site.Project = range []string{"", project} {
		hooks := Layer{site, site.File()}.read().text
		if trustFault(site, before.values, hooks) == nil && trustFault(site, after.values, hooks) != nil {
			return true
		}
	}
	return false
}

// newOffSwitch looks into Codex's profiles too, since one flag then switches hooks off.
func (l Layer) newOffSwitch(before, after map[string]any) string {
	if off := l.offSwitch(after); off != "" && l.offSwitch(before) == "" {
		return off
	}
	profiles, _ := after["profiles"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(profiles)) {
		if off := l.offSwitch(profile(after, name)); off != "" && l.offSwitch(profile(before, name)) == "" {
			return off
		}
	}
	return ""
}

// TestStart judges the settings that a host would load. Relative files start at dir.
func TestStart(m install.Machine, start selfguard.Start, dir string) selfguard.Harm {
	host, err := install.Lookup(start.Host)
	if err != nil {
		return selfguard.Harm{}
	}
	site := install.Site{Host: host, Machine: m}
	given, unseen := givenSettings(site, start, dir)
	cause := movedAway(site, start.Env)
	for _, values := range given {
		cause = cmp.Or(cause, Layer{Site: site}.offSwitch(values))
		if _, found := lookup(values, "hooks.state"); found {
			cause = "hooks.state"
		}
	}
	switch {
	case cause != "":
		return harm(capability.RuleSelfHooksOff, "start %s without guard, because of %s", host.Name, cause)
	case unseen != "":
		return harm(capability.RuleSelfSettings, "start %s with settings that guard cannot see through: %s", host.Name, unseen)
	}
	return selfguard.Harm{}
}

// givenSettings decodes the settings for one run, and names any that it cannot.
func givenSettings(site install.Site, start selfguard.Start, dir string) (given []map[string]any, unseen string) {
	for _, text := range start.Settings {
		if site.Host.ID == install.Codex { // key=value, where a value that is not TOML is a string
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
		own := filepath.Join(filepath.Dir(site.TrustFile()), name+".config.toml")
		given = append(given, Layer{site, own}.read().values, profile(Layer{site, site.TrustFile()}.read().values, name))
	}
	return given, unseen
}

// movedAway names the variable that makes the host look for its settings where guard's entry is not.
func movedAway(site install.Site, env func(string) (string, bool)) string {
	moved := site
	moved.Machine.Getenv = func(name string) string {
		if value, set := env(name); set {
			return value
		}
		return site.Machine.Getenv(name)
	}
	cause := site.Host.MovedBy
	folder, set := env(cause)
	if home, _ := env("HOME"); home != "" && folder == "" {
		moved.Machine.Home, cause, set = home, "HOME", true
	}
	unknown := folder != "" && !filepath.IsAbs(folder)
	if !set || !unknown && (moved.File() == site.File() || (Layer{moved, moved.File()}).guards()) {
		return ""
	}
	return cause + ", which moves its settings"
}
