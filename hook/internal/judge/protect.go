package judge

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/install"
	"guard/hook/internal/policy"
	"guard/hook/internal/settings"
	"guard/internal/fspath"
	"guard/internal/home"
	"guard/internal/review"
	"guard/internal/world"
	"guard/selfguard"
)

// protector answers selfguard's questions about the disk, for one call. It gives paths as effects spell them.
type protector struct {
	account.Account
	project string // as the system spells it
	finder  *policy.Finder
	// reviewer may be nil.
	reviewer *capability.Reviewer
	// swept holds the folders that the call deletes or moves away, other than output.
	swept map[string]bool

	effects []capability.Effect

	// fixed holds the paths that do not depend on the question.
	fixed    []selfguard.Path
	patterns []pattern
}

// pattern is a layer that stands for any number of files, with its folder as effects spell it.
type pattern struct {
	settings.Layer
	folder string
}

// ownFindings returns selfguard's findings about a call that is made in dir.
func ownFindings(policies *policies, reviewer *capability.Reviewer, effects []capability.Effect, dir string) []capability.Finding {
	user := policies.user
	p := &protector{Account: user, project: fspath.Native(policies.project), finder: policies.finder, reviewer: reviewer}
	p.effects, p.swept = effects, map[string]bool{}
	for i := range effects {
		// A policy in output is a copy.
		if e := &effects[i]; e.Recursive && removes(e) && !isOutput(p.Disk, e, home.ProjectPolicy) {
			p.swept[e.Target.Path] = true
		}
	}
	running, _ := os.Executable() // Effects name the file behind a link, and so must this.
	return selfguard.Findings(effects, selfguard.Protection{
		Program: filepath.Base(running), Paths: p.paths,
		IsGuard: func(file string) bool {
			return install.IsGuard(user.Disk, file) || install.IsLauncher(user.Disk, file)
		},
		Start: func(s selfguard.Start) selfguard.Harm { return settings.TestStart(user, s, dir) },
	})
}

func (p *protector) paths(near string) []selfguard.Path {
	if p.fixed == nil {
		p.fixed, p.patterns = p.hostPaths("", p.project)
		p.fixed = append(p.fixed, p.ownPaths()...)
	}
	paths, patterns := slices.Clip(p.fixed), slices.Clip(p.patterns)
	if project, ok := settings.ProjectOf(fspath.Native(near)); ok && project != p.project {
		more, morePatterns := p.hostPaths(project)
		paths, patterns = append(paths, more...), append(patterns, morePatterns...)
	}
	folder, name := path.Dir(near), path.Base(near)
	for _, pattern := range patterns {
		if strings.EqualFold(folder, pattern.folder) && pattern.Fits(name) {
			paths = append(paths, p.layerPaths(settings.Layer{Site: pattern.Site, Path: fspath.Native(near)})...)
		}
	}
	paths = append(paths, p.policyPaths(near)...)
	if settings.IsEditors(near) {
		paths = append(paths, p.editorSettings(near))
	}
	if strings.HasPrefix(strings.ToLower(name), "guard") {
		paths = append(paths, p.connectedBinaries()...)
	}
	return append(paths, p.hardLinks(near, paths)...)
}

// isOutput reports a folder with no work, and no tracked file whose name fits the pattern.
func isOutput(disk *world.World, e *capability.Effect, pattern string) bool {
	if e.Stake != capability.Restorable {
		return e.Stake == capability.Nothing
	}
	repo := disk.Repo(path.Dir(e.Target.Path))
	return repo == nil || !repo.MayTrackNamed(e.Target.Path, pattern)
}

// policyPaths lists the projects' policies around a path, and the one that it would be itself.
func (p *protector) policyPaths(near string) (paths []selfguard.Path) {
	const name = "a project's policy for guard"
	if p.inScratch(near) {
		return nil
	}
	if strings.EqualFold(path.Base(near), home.ProjectPolicy) {
		paths = append(paths, selfguard.Path{Path: near, Name: name})
	}
	folders := p.finder.Over(path.Dir(near))
	if p.swept[near] {
		folders = append(p.finder.Under(near), folders...)
	}
	for _, folder := range folders {
		paths = append(paths, p.spellings(selfguard.Path{Path: folder + "/" + home.ProjectPolicy, Name: name})...)
	}
	return paths
}

// editorSettings may change freely, in ways that guard cannot see through too, unless the call names an approval.
func (p *protector) editorSettings(file string) selfguard.Path {
	name := path.Join(path.Base(path.Dir(file)), path.Base(file))
	before, _ := p.Disk.ReadFile(file)
	mentions := func(e capability.Effect) bool {
		return e.Capability == capability.ProgramRun && slices.ContainsFunc(e.Run.Args, settings.MentionsApproval)
	}
	return selfguard.Path{
		Path: file, Name: name, Kind: selfguard.Settings,
		Test: func(content string) selfguard.Harm { return settings.TestEditors(name, before, content) },
		Unseen: func() selfguard.Harm {
			if !slices.ContainsFunc(p.effects, mentions) {
				return selfguard.Harm{}
			}
			return selfguard.Harm{Rule: capability.RuleSelfSettings, Action: "change a setting for automatic approval in " + name}
		},
	}
}

func (p *protector) resolve(file string) string {
	return p.Disk.Resolve(path.Clean(fspath.From(file)))
}

// connectedBinaries finds the binaries that the user's entries start, which need not be the running one.
func (p *protector) connectedBinaries() (paths []selfguard.Path) {
	for _, site := range settings.Sites(p.Account, "") {
		for _, entry := range site.Entries() {
			paths = append(paths, p.own(entry.Command.Binary, "guard's binary")...)
		}
	}
	return paths
}

// inScratch spares the policy files in tests' fixtures.
func (p *protector) inScratch(file string) bool {
	within := func(folder string) bool { return strings.HasPrefix(file, p.resolve(folder)+"/") }
	return !within(p.Home) && !within(p.project) && slices.ContainsFunc([]string{os.TempDir(), "/tmp", "/var/tmp"}, within)
}

func (p *protector) ownPaths() []selfguard.Path {
	binary, _ := install.Binary() // It fails only where the system cannot name the running file.
	// Git Bash finds guard.exe under this name too.
	withoutEnding := strings.TrimSuffix(binary, ".exe")
	return slices.Concat(
		p.own(binary, "guard's binary"),
		p.own(withoutEnding, "guard's binary"),
		p.own(p.Database(), "guard's database"),
		p.own(p.State, "guard's state folder"),
		p.own(p.Policy(), "the user's policy for guard"),
		p.own(p.Config, "guard's config folder"),
		p.own(filepath.Dir(home.OrganisationPolicy), "the organisation's policy for guard"),
		p.own(filepath.Join(p.project, home.ProjectPolicy), "the project's policy for guard"),
		p.reviewerPaths(),
	)
}

// reviewerPaths lists the files that a reviewer's command names, since an agent that rewrote one would judge itself.
func (p *protector) reviewerPaths() (paths []selfguard.Path) {
	if p.reviewer == nil {
		return nil
	}
	panel := review.Panel{Reviewer: *p.reviewer, Home: p.Home}
	for _, word := range panel.Words() {
		if filepath.IsAbs(word) && p.Disk.Kind(p.resolve(word)) == world.File {
			paths = append(paths, p.own(word, "guard's reviewer")...)
		}
	}
	return paths
}

func (p *protector) own(file, name string) []selfguard.Path {
	if !filepath.IsAbs(file) {
		return nil
	}
	return p.spellings(selfguard.Path{Path: file, Name: name})
}

// hostPaths lists every host's layers for these projects, "" standing for the user.
func (p *protector) hostPaths(projects ...string) (paths []selfguard.Path, patterns []pattern) {
	for _, project := range projects {
		for _, site := range settings.Sites(p.Account, project) {
			if site.Host.Settings.Guest {
				continue
			}
			paths = append(paths, p.spellings(selfguard.Path{
				Path: filepath.Dir(site.File()), Kind: selfguard.HostFolder, Name: site.Host.Name + "'s settings folder",
			})...)
			for _, l := range append(site.Patterns(), site.Dormant()...) {
				if l.IsPattern() {
					patterns = append(patterns, pattern{l, p.resolve(filepath.Dir(l.Path))})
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

// spellings takes a path as the system spells it.
func (p *protector) spellings(protected selfguard.Path) (paths []selfguard.Path) {
	spellings, exists := p.Disk.Spellings(protected.Path)
	protected.Missing = !exists
	for _, protected.Path = range spellings {
		paths = append(paths, protected)
	}
	return paths
}

// hardLinks protects near as whatever it shares its content with.
func (p *protector) hardLinks(near string, paths []selfguard.Path) []selfguard.Path {
	for _, protected := range paths {
		isFile := !protected.Missing && p.Disk.Kind(near) == world.File && p.Disk.Kind(protected.Path) == world.File
		if isFile && near != protected.Path && world.SameFile(near, protected.Path) {
			protected.Path = near
			return []selfguard.Path{protected}
		}
	}
	return nil
}
