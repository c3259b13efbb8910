package recipe

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Package is a package.json.
type Package struct {
	file     string
	manifest tree.Value
}

// NearestPackage returns the package that the working directory is in. Without one, it has no scripts.
func NearestPackage(s *scene.Step) Package { return readPackage(s, FindAbove(s, "package.json")) }

func readPackage(s *scene.Step, file string) Package {
	if file == "" {
		return Package{}
	}
	return Package{file, tree.Decode(file, peek(s, file))}
}

// Dir returns the package's folder.
func (p Package) Dir() string { return path.Dir(p.file) }

// Has reports whether the package has a script.
func (p Package) Has(script string) bool { return p.manifest.At("scripts", script).Exists() }

// Matching returns the scripts that fit a pattern, in which one star stays between colons and two do not.
func (p Package) Matching(pattern string) []string {
	return slices.DeleteFunc(p.manifest.At("scripts").Keys(), func(script string) bool {
		return !word.Match(word.Glob(pattern), script) ||
			!strings.Contains(pattern, "**") && strings.Count(script, ":") != strings.Count(pattern, ":")
	})
}

// Run follows a script with its pre and post steps.
func (p Package) Run(s *scene.Step, script string, argv []string) {
	if !p.Has(script) {
		return
	}
	s.Task(script, func() {
		p.RunAlone(s, "pre"+script, nil)
		p.RunAlone(s, script, argv)
		p.RunAlone(s, "post"+script, nil)
	})
}

// RunAlone follows one script, if the package has it.
func (p Package) RunAlone(s *scene.Step, script string, argv []string) {
	if !p.Has(script) {
		return
	}
	t, text := s.Script(p.file, append([]string{script}, argv...)...)
	if t == nil {
		return
	}
	t = t.In(p.Dir()).With("INIT_CWD", s.Dir).With("npm_lifecycle_event", script).With("npm_execpath", "npm")
	for _, key := range [...]string{"name", "version"} {
		if value := p.manifest.At(key).Text(); value != "" {
			t = t.With("npm_package_"+key, value)
		}
	}
	for _, key := range p.manifest.At("config").Keys() {
		t = t.With("npm_package_config_"+key, p.manifest.At("config", key).Text())
	}
	t = t.FromLine(lineOf(text, "scripts", script))
	t.Task(script, func() { t.Shell(p.manifest.At("scripts", script).Text()+word.QuoteAll(argv), "sh") })
}

// WorkspaceRoot returns the package that lists the workspaces around the working directory, and their patterns.
func WorkspaceRoot(s *scene.Step) (root Package, patterns []string) {
	nearest := NearestPackage(s)
	for root = nearest; root.file != ""; root = NearestPackage(s.In(path.Dir(root.Dir()))) {
		listed := root.manifest.At("workspaces")
		patterns = slices.Concat(listed.Texts(), listed.At("packages").Texts())
		if file := FindHere(s.In(root.Dir()), "pnpm-workspace.yaml lerna.json"); file != "" {
			patterns = append(patterns, tree.Decode(file, peek(s, file)).At("packages").Texts()...)
		}
		if len(patterns) > 0 {
			return root, patterns
		}
		if fspath.IsRoot(root.Dir()) {
			break
		}
	}
	return nearest, nil
}

// Workspaces returns the workspaces that any of the filters selects by name or folder, or all if there is no filter.
func Workspaces(s *scene.Step, filters []string) []Package {
	root, patterns := WorkspaceRoot(s)
	var found []Package
	for _, pattern := range slice.Or(patterns, ".") {
		for _, file := range s.Matches(path.Join(root.Dir(), word.Glob(pattern), "package.json")) {
			if len(found) == limit.Workspaces {
				return found
			}
			p := readPackage(s, file)
			selects := func(filter string) bool { return p.selectedBy(s, filter) }
			isOwn := p.manifest.Exists() && !strings.Contains(file, "/node_modules/")
			if isOwn && (len(filters) == 0 || slices.ContainsFunc(filters, selects)) {
				found = append(found, p)
			}
		}
	}
	return found
}

// selectedBy takes a filter that depends on history or on exclusion to select everything.
func (p Package) selectedBy(s *scene.Step, filter string) bool {
	if filter = word.Plain(filter); !word.Known(filter) || strings.ContainsAny(filter, "![") || strings.Contains(filter, "...") {
		return true
	}
	pattern, name := word.Glob(strings.Trim(filter, "{}")), p.manifest.At("name").Text()
	dir, _ := s.LocalPath(p.Dir())
	folder, _ := s.LocalPath(pattern)
	byName := word.Match(pattern, name) || word.Match(pattern, path.Base(name))
	return byName || word.Match(folder, dir) || word.Match(folder+"/"+word.Star, dir)
}
