package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/install"
	"guard/hook/internal/settings"
	"guard/internal/home"
	"guard/selfguard"
)

// protector answers selfguard's questions about the disk, for one call.
type protector struct {
	*machine
	project, dir string

	links install.Links
	// fixed holds the paths that do not depend on the question.
	fixed    []selfguard.Path
	patterns []layerPattern
}

// layerPattern is a layer with a wildcard, and its folder with links resolved.
type layerPattern struct {
	settings.Layer
	folder string
}

// ownFindings returns selfguard's objections to a call that is made in dir.
func (m *machine) ownFindings(effects []capability.Effect, project, dir string) []capability.Finding {
	p := &protector{machine: m, project: project, dir: dir}
	running, _ := os.Executable() // Effects name the file behind a link, and so must this.
	return selfguard.Findings(effects, selfguard.Protection{
		Program: filepath.Base(running), Paths: p.paths, IsGuard: install.IsGuard, Start: p.start,
	})
}

func (p *protector) start(s selfguard.Start) selfguard.Harm {
	return settings.TestStart(p.layout(), s, p.dir)
}

func (p *protector) paths(near string) []selfguard.Path {
	if p.links == nil {
		p.links = install.Links{}
		p.fixed, p.patterns = p.hostPaths("", p.project)
		p.fixed = append(p.fixed, p.ownPaths()...)
	}
	paths, patterns := slices.Clip(p.fixed), slices.Clip(p.patterns)
	if project, ok := settings.ProjectOf(near); ok && project != p.project {
		more, morePatterns := p.hostPaths(project)
		paths, patterns = append(paths, more...), append(patterns, morePatterns...)
	}
	folder, name := filepath.Dir(near), filepath.Base(near)
	for _, pattern := range patterns {
		if strings.EqualFold(folder, pattern.folder) && pattern.Fits(name) {
			paths = append(paths, p.layerPaths(settings.Layer{Site: pattern.Site, Path: near})...)
		}
	}
	if strings.EqualFold(name, home.ProjectPolicy) && !p.inScratch(near) {
		paths = append(paths, selfguard.Path{Path: near, Name: "a project's policy for guard"})
	}
	if strings.HasPrefix(strings.ToLower(name), "guard") {
		paths = append(paths, p.connectedBinaries()...)
	}
	return append(paths, hardLinks(near, paths)...)
}

// connectedBinaries finds the binaries that the user's entries start, which need not be the running one.
func (p *protector) connectedBinaries() []selfguard.Path {
	var paths []selfguard.Path
	for i := range install.Hosts {
		site := install.Site{Host: &install.Hosts[i], Machine: p.layout()}
		for _, entry := range (settings.Layer{Site: site, Path: site.File()}).Entries() {
			paths = append(paths, p.own(entry.Command.Binary, "guard's binary")...)
		}
	}
	return paths
}

// inScratch spares the policy files in tests' fixtures.
func (p *protector) inScratch(path string) bool {
	within := func(folder string) bool {
		folder, _ = p.links.Resolve(filepath.Clean(folder))
		return strings.HasPrefix(path, folder+string(filepath.Separator))
	}
	return !within(p.home) && !within(p.project) && slices.ContainsFunc([]string{os.TempDir(), "/tmp", "/var/tmp"}, within)
}

func (p *protector) ownPaths() []selfguard.Path {
	binary, _ := install.Binary() // It fails only where the system cannot name the running file.
	return slices.Concat(
		p.own(binary, "guard's binary"),
		p.own(p.folders.Database(), "guard's database"),
		p.own(p.folders.State, "guard's state folder"),
		p.own(p.folders.Policy(), "the user's policy for guard"),
		p.own(p.folders.Config, "guard's config folder"),
		p.own(filepath.Dir(home.OrganisationPolicy), "the organisation's policy for guard"),
		p.own(filepath.Join(p.project, home.ProjectPolicy), "the project's policy for guard"),
	)
}

func (p *protector) own(path, name string) []selfguard.Path {
	if !filepath.IsAbs(path) {
		return nil
	}
	return p.spellings(selfguard.Path{Path: path, Name: name})
}

// hostPaths lists every host's layers for these projects, "" standing for the user.
func (p *protector) hostPaths(projects ...string) (paths []selfguard.Path, patterns []layerPattern) {
	for _, project := range projects {
		for i := range install.Hosts {
			site := install.Site{Host: &install.Hosts[i], Machine: p.layout(), Project: project}
			folder := selfguard.Path{Path: filepath.Dir(site.File()), Kind: selfguard.HostFolder, Name: site.Host.Name + "'s settings folder"}
			paths = append(paths, p.spellings(folder)...)
			for _, l := range settings.Patterns(site) {
				if l.IsPattern() {
					resolved, _ := p.links.Resolve(filepath.Dir(l.Path))
					patterns = append(patterns, layerPattern{l, resolved})
				} else {
					paths = append(paths, p.layerPaths(l)...)
				}
			}
		}
	}
	return paths, patterns
}

func (p *protector) layerPaths(l settings.Layer) []selfguard.Path {
	test := func(content string) selfguard.Harm { return l.Test(content, p.project) }
	return p.spellings(selfguard.Path{Path: l.Path, Name: l.Name(), Kind: selfguard.Settings, Test: test})
}

func (p *protector) spellings(protected selfguard.Path) []selfguard.Path {
	_, exists := p.links.Resolve(protected.Path)
	protected.Missing = !exists
	var paths []selfguard.Path
	for _, protected.Path = range p.links.Spellings(protected.Path) {
		paths = append(paths, protected)
	}
	return paths
}

// hardLinks protects near as whatever it shares its content with.
func hardLinks(near string, paths []selfguard.Path) []selfguard.Path {
	if !install.HasHardLinks(near) {
		return nil
	}
	for _, protected := range paths {
		if !protected.Missing && protected.Kind != selfguard.HostFolder && install.SameFile(near, protected.Path) {
			protected.Path = near
			return []selfguard.Path{protected}
		}
	}
	return nil
}
