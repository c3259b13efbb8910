package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/filter"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
	"guard/internal/world"
)

// The three grammars share the names that searcher asks for.
const (
	searchFlags = "-e|--regexp= -i|--ignore-case -v|--invert-match -w|--word-regexp -x|--line-regexp -o|--only-matching " +
		"-A|--after-context= -B|--before-context= -C|--context= -m|--max-count= -F|--fixed-strings " +
		"--quiet|-q|--silent|-c|--count|-l|--files-with-matches|--files-without-match "
	grepFlags = searchFlags + "-f|--file= -L -E|--extended-regexp|-P|--perl-regexp --recursive|-r|-R|--dereference-recursive " +
		"--include= --exclude|--exclude-dir= --exclude-from= -d|--directories= -D|--devices= --label= --binary-files= -z|--null-data"
	ripgrepFlags = searchFlags + "-f|--file= --glob|-g|--iglob= --type|-t= -T|--type-not= --type-add= --replace|-r= --hidden|-. -u|--unrestricted " +
		"--no-ignore|--no-ignore-vcs -S|--smart-case --files|--type-list|--count-matches --passthru|--passthrough -U|--multiline --pre= " +
		"-d|--max-depth= -M|--max-columns= -j|--threads= --encoding|-E= --color= --colors= --sort= --sortr= --max-filesize= --ignore-file= --engine="
	silverSearcherFlags = searchFlags + "-Q|--literal -L --files|-g= -G|--file-search-regex= --exclude|--ignore|--ignore-dir= --hidden " +
		"-u|--unrestricted --no-ignore|-U|--skip-vcs-ignores --depth= --type|-t=? --passthru"
)

// searcher is the action of grep and its like.
type searcher struct {
	recursive bool
	// discreet ones leave out hidden files and those that git ignores.
	discreet bool
}

func (a searcher) apply(c *command) {
	if c.Has("--pre") {
		c.inner().Exec(c.Value("--pre"), word.Unknown)
	}
	if c.Has("--quiet --files") || c.Has("-L") && c.name != "rg" {
		c.Print(a.fileNames(c))
		return
	}
	grep, files := a.parse(c)
	f := scene.Filter{Apply: grep.Apply, Patterns: strings.Join(grep.Patterns, " "), Selective: true}
	if c.Has("--passthru -z -U") {
		f.Apply = filter.Same
	}
	toldToRecurse := c.Has("--recursive") || c.Value("-d") == "recurse"
	recursive := a.recursive || c.name == "rgrep" || toldToRecurse
	// Empty input is a terminal or /dev/null, with which ripgrep and its like search the folder.
	searchesInput := a.recursive && c.Fed && c.Stdin != ""
	if len(files) == 0 && recursive && !searchesInput {
		files = []string{"."}
	}
	switch {
	case len(files) > 0 && recursive:
		a.scope(c).search(c.Step, files, f)
	case grep.Only:
		c.Print(c.Filter(c.Input(files), f))
	default:
		for _, data := range c.Inputs(files) {
			c.Print(c.keptLines(data, f))
		}
	}
}

func (a searcher) parse(c *command) (filter.Grep, []string) {
	count := func(names string) int { return word.Number(c.Value(names), 0) }
	around := word.Number(cmp.Or(c.Value("-C"), bareCount(c.argv)), 0)
	grep := filter.Grep{
		Patterns: c.Values("-e"), Fold: c.Has("-i -S") || c.name == "ag", Invert: c.Has("-v"), Words: c.Has("-w"), Lines: c.Has("-x"),
		Only: c.Has("-o"), Before: max(count("-B"), around, 0), After: max(count("-A"), around), Max: count("-m"),
	}
	switch {
	case c.Has("-F -Q") || c.name == "fgrep":
		grep.Syntax = filter.Fixed
	case a.recursive || c.Has("-E") || word.MatchAny("*egrep pcre* ugrep", c.name):
		grep.Syntax = filter.Extended
	}
	if replacement := c.Value("--replace"); c.Has("--replace") {
		grep.Replace = &replacement
	}
	grep.Patterns = append(grep.Patterns, slice.Map(c.Values("-f"), c.Read)...)
	files := c.Operands
	if len(grep.Patterns) == 0 {
		grep.Patterns, files = []string{c.Operand(0)}, c.From(1)
	}
	grep.Patterns = slice.Map(grep.Patterns, word.Plain)
	return grep, files
}

func (a searcher) scope(c *command) searchScope {
	unrestricted := len(c.Values("-u"))
	if c.name == "ag" {
		unrestricted *= 2
	}
	scope := searchScope{
		include: c.Values("--include"), exclude: c.Values("--exclude"), types: c.Values("--type"),
		skipsHidden:  a.discreet && !c.Has("--hidden") && unrestricted < 2,
		skipsIgnored: a.discreet && !c.Has("--no-ignore") && unrestricted < 1,
	}
	for _, glob := range c.Values("--glob") {
		scope.addGlob(glob)
	}
	return scope
}

// searchScope says which files below a folder a search reads.
type searchScope struct {
	include, exclude, types   []string
	skipsHidden, skipsIgnored bool
}

// addGlob takes a glob as ripgrep does: a file that it names is read even if it is hidden or ignored.
func (scope *searchScope) addGlob(glob string) {
	glob, negated := strings.CutPrefix(word.Plain(glob), "!")
	before, rest, _ := strings.Cut(glob, "{")
	options, after, _ := strings.Cut(rest, "}")
	for option := range strings.SplitSeq(options, ",") {
		if negated {
			scope.exclude = append(scope.exclude, before+option+after)
		} else {
			scope.include = append(scope.include, before+option+after)
			scope.skipsIgnored = false
		}
	}
}

func (scope searchScope) skips(s *scene.Step, p string) bool {
	name, kind := path.Base(p), s.World.Kind(p)
	switch {
	case fitsGlob(scope.exclude, p):
		return true
	case kind == world.Dir:
		return scope.skipsHidden && name[0] == '.'
	case kind == world.Missing && s.Kind(p) == world.Missing:
		return true
	case len(scope.include) > 0:
		return !fitsGlob(scope.include, p)
	case len(scope.types) > 0 && !slices.Contains(scope.types, strings.Replace(strings.TrimPrefix(path.Ext(name), "."), "yml", "yaml", 1)):
		return true
	}
	return scope.skipsHidden && name[0] == '.'
}

// selection holds the files below a folder that the search would read.
func (scope searchScope) selection(s *scene.Step, root string) scene.Selection {
	skips := func(relative string) bool {
		p := s.Path(path.Join(root, relative))
		ignored := func() bool { return scope.skipsIgnored && s.Ignored(p) }
		return relative != "" && (scope.skips(s, p) || ignored())
	}
	return scene.Selection{Root: root, Prune: skips, Match: func(relative string, kind world.Kind) bool { return kind == world.File && !skips(relative) }}
}

// fitsGlob reports whether one of the globs fits the end of the path.
func fitsGlob(globs []string, p string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(word.Plain(glob), "./"), "/**"), "/")
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "**/"), "/")
		if !strings.Contains(glob, "/") {
			return word.Match(word.Glob(glob), path.Base(p))
		}
		return word.Match(word.Glob("*/"+glob), p)
	})
}

// search asks git what it ignores only once a secret would be printed.
func (scope searchScope) search(s *scene.Step, paths []string, f scene.Filter) {
	for _, p := range paths {
		out := s.SearchTree(p, func(inner string) bool { return scope.skips(s, inner) }, f)
		if scope.skipsIgnored && s.Shows(out) {
			out = s.SearchTree(p, func(inner string) bool {
				return scope.skips(s, inner) || s.Kind(inner) == world.File && s.Ignored(inner)
			}, f)
		}
		s.Print(out)
	}
}

// Search is the search tool of an agent, which is ripgrep with hidden files. Not all its flags are
// known, so letter case is ignored.
func Search(s *scene.Step, grep filter.Grep, glob, p string) {
	scope := searchScope{skipsIgnored: true}
	for one := range strings.FieldsSeq(glob) {
		scope.addGlob(one)
	}
	grep.Syntax, grep.Fold = filter.Extended, true
	scope.search(s, []string{p}, scene.Filter{Apply: grep.Apply, Patterns: strings.Join(grep.Patterns, " "), Selective: true})
}

// fileNames is the output of a search that prints no lines.
func (a searcher) fileNames(c *command) string {
	if c.Out != nil && c.name == "rg" && c.Has("--files") {
		return c.Listing(a.scope(c).selection(c.Step, cmp.Or(c.Operand(0), "."))) + "\n"
	}
	if c.Out == nil || !slices.ContainsFunc(c.Flags, func(f args.Flag) bool { return word.In(f.Typed, "-l --files-with-matches") }) {
		return word.Unknown
	}
	grep, roots := a.parse(c)
	names := ""
	for _, root := range slice.Or(roots, ".") {
		names += c.Listing(scene.Selection{Root: root, Match: func(relative string, kind world.Kind) bool {
			if kind != world.File {
				return false
			}
			lines, known := grep.Apply(c.Reveal(c.Read(path.Join(root, relative))))
			return !known || lines != ""
		}}) + "\n"
	}
	return names
}
