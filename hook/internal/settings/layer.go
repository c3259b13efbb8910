// Package settings reads the files that a host's descriptor lists, and says what their content means for guard:
// whether its entry counts, whether hooks are switched off, and what a change adds.
package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/account"
	"guard/hook/internal/entry"
	"guard/internal/fspath"
	"guard/internal/host"
	"guard/internal/slice"
)

// Site is a place for guard's entry: one host's settings for the user, or for a project.
type Site struct {
	Host *host.Host
	account.Account
	// Project is empty for the user's settings.
	Project string
	// Managed is set for the machine's settings, which an organisation deploys.
	Managed bool
}

// Sites lists every host's site for the project.
func Sites(a account.Account, project string) []Site {
	return slice.Map(host.All, func(h *host.Host) Site { return Site{Host: h, Account: a, Project: project} })
}

// In returns the same host's site for another project, or for the user.
func (s Site) In(project string) Site {
	return Site{Host: s.Host, Account: s.Account, Project: project}
}

// Machine returns the same host's site for the machine.
func (s Site) Machine() Site { return Site{Host: s.Host, Account: s.Account, Managed: true} }

// Folder returns where the host keeps the user's settings.
func (s Site) Folder() string {
	if named := s.Getenv(s.Host.Settings.NamedBy); filepath.IsAbs(named) {
		return named
	}
	if moved := s.Getenv(s.Host.Settings.MovedBy); filepath.IsAbs(moved) {
		return filepath.Join(moved, s.Host.Settings.MovedTo)
	}
	return s.usualFolder()
}

func (s Site) usualFolder() string { return filepath.Join(s.Home, s.Host.Settings.Folder) }

// Used reports whether the host has a folder of the user's settings.
func (s Site) Used() bool {
	_, exists := s.Disk.Spellings(s.Folder())
	return exists
}

// File returns the file that holds the entry.
func (s Site) File() string {
	if s.deployed() {
		return s.Host.Settings.Managed.File()
	}
	if s.Project != "" {
		return filepath.Join(s.Project, s.Host.Settings.Project[0])
	}
	return filepath.Join(s.Folder(), s.Host.Settings.User[0])
}

// AfterFile returns the copy of that file which runs after a call, or "" if the host needs none.
func (s Site) AfterFile() string {
	if s.Host.Settings.AfterFile == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(s.File()), s.Host.Settings.AfterFile)
}

func (s Site) deployed() bool { return s.Managed && s.Host.Settings.Managed.File() != "" }

// Entries lists guard's entries in the site's file.
func (s Site) Entries() []entry.Entry { return Layer{s, s.File()}.read().entries }

// Trust returns how the host decides to run the site's entry, and the file in which it records that.
// The file is empty for a host that runs any entry.
func (s Site) Trust() (trust entry.Trust, file string) {
	hooks, _ := s.Host.Entry.(host.Hooks)
	if hooks.TrustFile == "" || s.Managed {
		return trust, ""
	}
	trust = entry.Trust{Hooks: entry.Hooks(hooks), File: s.File()}
	// Codex resolves the links in a folder that its variable names, and no others.
	if s.Project == "" && s.Getenv(s.Host.Settings.MovedBy) != "" {
		trust.File = filepath.Join(fspath.Native(s.Disk.Resolve(s.Folder())), s.Host.Settings.User[0])
	}
	return trust, filepath.Join(s.Folder(), hooks.TrustFile)
}

// Reconnect is the advice that mends the site's entry.
func (s Site) Reconnect() string {
	if s.deployed() {
		return "Have an administrator run: guard connect --managed " + s.Host.ID
	}
	if s.Project != "" {
		return "Run: guard connect --project " + s.Host.ID
	}
	return "Run: guard connect " + s.Host.ID
}

// Layer is one of a host's settings files.
type Layer struct {
	// Site has no Project for a layer of the user's or of the machine.
	Site
	Path string
}

// Patterns lists the layers that the host reads, some with a wildcard in their Path. The user's site has the machine's too.
func (s Site) Patterns() []Layer {
	files := &s.Host.Settings
	if s.Project != "" {
		return s.layers(s.Project, files.Project)
	}
	return slices.Concat(s.layers(s.Folder(), files.User), s.layers(s.Home, files.Home), s.machineLayers())
}

func (s Site) machineLayers() []Layer { return s.Machine().layers("", s.Host.Settings.Machine) }

// Dormant lists the user's layers that the host would read if no variable had moved its folder.
func (s Site) Dormant() []Layer {
	if s.Project != "" || s.Folder() == s.usualFolder() {
		return nil
	}
	return s.layers(s.usualFolder(), s.Host.Settings.User)
}

func (s Site) layers(folder string, names []string) (layers []Layer) {
	for _, name := range names {
		// A machine's file of another system is no absolute path here.
		if path := filepath.Join(folder, name); folder != "" || filepath.IsAbs(path) {
			layers = append(layers, Layer{s, path})
		}
	}
	return layers
}

// Name is how messages call the layer.
func (l Layer) Name() string { return l.Host.Name + "'s settings in " + l.shortPath() }

func (l Layer) shortPath() string { return l.Short(l.Path) }

// IsPattern reports whether the layer stands for any number of files.
func (l Layer) IsPattern() bool { return strings.Contains(filepath.Base(l.Path), "*") }

// Fits reports whether a file of this name, in the layer's folder, is the layer.
func (l Layer) Fits(name string) bool {
	fits, _ := filepath.Match(filepath.Base(l.Path), strings.ToLower(name))
	return fits
}

// ProjectOf returns the folder for which a host would take the path as one of its settings files,
// or as a folder of them. An agent may be started in any folder, so all are watched.
func ProjectOf(path string) (project string, ok bool) {
	const deepest = 3 // as in .github/hooks/guard.json
	for range deepest {
		name := strings.ToLower(filepath.Base(path))
		begins := func(layer string) bool { return layer == name || strings.HasPrefix(layer, name+"/") }
		path = filepath.Dir(path)
		if slices.ContainsFunc(host.All, func(h *host.Host) bool { return slices.ContainsFunc(h.Settings.Project, begins) }) {
			return path, true
		}
	}
	return "", false
}
