package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/install"
)

// Fault is a reason why a host would not run guard, with what a person can do about it.
type Fault struct{ Problem, Repair string }

// Installed is an entry that gates tool calls, and where it stands.
type Installed struct {
	install.Entry
	Layer Layer
}

// Examine finds a host's entries, the user's and the project's, and all that keeps them from counting.
func Examine(site install.Site) (entries []Installed, faults []Fault) {
	for _, l := range existingLayers(site) {
		c := l.read()
		for _, e := range c.entries {
			if e.Gates {
				entries = append(entries, Installed{e, l})
			}
		}
		faults = append(faults, l.faults(c)...)
	}
	return entries, faults
}

func existingLayers(site install.Site) []Layer {
	patterns := Patterns(install.Site{Host: site.Host, Machine: site.Machine})
	if folders := site.Host.Folders(site.Machine); len(folders) > 1 {
		patterns = slices.DeleteFunc(patterns, func(l Layer) bool { return strings.HasPrefix(l.Path, folders[1]+string(filepath.Separator)) })
	}
	if site.Project != "" {
		patterns = append(patterns, Patterns(site)...)
	}
	var layers []Layer
	for _, pattern := range patterns {
		folder := filepath.Dir(pattern.Path)
		names, _ := os.ReadDir(folder) // a folder that cannot be listed holds no settings for the host either
		for _, name := range names {
			l := Layer{pattern.Site, filepath.Join(folder, name.Name())}
			isProfile := strings.HasSuffix(l.Path, ".config.toml")
			if pattern.Fits(name.Name()) && !isProfile && !slices.ContainsFunc(layers, func(k Layer) bool { return k.Path == l.Path }) {
				layers = append(layers, l)
			}
		}
	}
	return layers
}

func (l Layer) faults(c content) []Fault {
	var faults []Fault
	if off := l.offSwitch(c.values); off != "" {
		faults = append(faults, Fault{off + " in " + l.shortPath() + " switches hooks off", "Remove that setting."})
	}
	if c.ignored != nil && (len(c.entries) > 0 || l.Path == l.Site.File()) {
		faults = append(faults, Fault{
			fmt.Sprintf("%s ignores %s, and any hook in it: %v", l.Site.Host.Name, l.shortPath(), c.ignored), "Mend that file.",
		})
	}
	for _, e := range c.entries {
		if e.Gates && e.Matcher != "" {
			faults = append(faults, Fault{
				fmt.Sprintf("the entry in %s covers only the tools that match %q", l.shortPath(), e.Matcher), l.Site.Reconnect(),
			})
		}
	}
	if l.isCodexHooks() && c.ignored == nil && len(c.entries) > 0 {
		if fault := trustFault(l.Site, Layer{l.Site, l.Site.TrustFile()}.read().values, c.text); fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults
}

func trustFault(site install.Site, config map[string]any, hooks string) *Fault {
	if !site.Trusted(config, hooks) {
		return &Fault{"Codex does not trust the entry in " + site.Machine.Short(site.File()) + ", and silently skips it", site.Reconnect()}
	}
	projects, _ := config["projects"].(map[string]any)
	if project, _ := projects[site.Project].(map[string]any); site.Project != "" && project["trust_level"] != "trusted" {
		return &Fault{"Codex does not trust this project, and so skips its hooks", "Start codex in the project, and trust it."}
	}
	return nil
}

// guards reports whether the layer holds an entry that the host would run.
func (l Layer) guards() bool {
	c := l.read()
	return slices.ContainsFunc(c.entries, func(e install.Entry) bool { return e.Gates }) && len(l.faults(c)) == 0
}

// Lapse says how a file that has just changed would end guard's hook in a running session of the host.
// It returns "" if the hook lives on.
func Lapse(site install.Site, changed string) string {
	layers := existingLayers(site)
	l := Layer{install.Site{Host: site.Host, Machine: site.Machine}, changed}
	i := slices.IndexFunc(layers, func(k Layer) bool { return install.SameFile(k.Path, changed) })
	if i >= 0 {
		l = layers[i]
	}
	if off := l.offSwitch(l.read().values); off != "" {
		return "switch hooks off, with " + off
	}
	if (i >= 0 || changed == l.Site.File()) && !slices.ContainsFunc(layers, Layer.guards) {
		return "leave no working entry for guard's hook"
	}
	return ""
}
