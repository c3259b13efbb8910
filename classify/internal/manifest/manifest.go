// Package manifest reads the names of the dependencies that a project's manifests declare.
package manifest

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"guard/classify/internal/tree"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/names"
	"guard/internal/slice"
	"guard/internal/world"
)

// Unknown stands among names for those that cannot be told.
const Unknown = "…"

func formatOf(file string) *format {
	name := path.Base(file)
	if path.Base(path.Dir(file)) == "requirements" {
		name = "requirements" + name
	}
	if i := slices.IndexFunc(formats, func(f format) bool { return word.MatchAny(f.files, name) }); i >= 0 {
		return &formats[i]
	}
	return nil
}

// Added returns the dependencies that new content of a file declares, and that no manifest in its folder
// has on the disk. It returns none for a file that is no manifest.
func Added(disk *world.World, file string, content func() (string, bool)) []string {
	f := formatOf(file)
	if f == nil || strings.Contains(file, "/node_modules/") || strings.Contains(file, "/site-packages/") {
		return nil
	}
	text, known := content()
	declared, valid := f.read(file, text)
	if !known || !valid {
		return []string{Unknown}
	}
	lacking, _ := lackingIn(disk, path.Dir(file), f.ecosystem, declared)
	return lacking
}

// Lacking returns those of the packages that the nearest manifests at or above a folder do not declare.
func Lacking(disk *world.World, dir string, ecosystem Ecosystem, packages []string) []string {
	for ; path.IsAbs(dir) && !fspath.IsRoot(dir); dir = path.Dir(dir) {
		if lacking, found := lackingIn(disk, dir, ecosystem, packages); found {
			return lacking
		}
	}
	return packages
}

func lackingIn(disk *world.World, dir string, ecosystem Ecosystem, packages []string) (lacking []string, found bool) {
	lacking = slices.Clone(packages)
	entries, _ := disk.List(dir)
	for _, entry := range entries {
		file := path.Join(dir, entry.Name)
		f := formatOf(file)
		if f == nil || f.ecosystem != ecosystem {
			continue
		}
		text, _ := disk.ReadFile(file)
		declared, valid := f.read(file, text)
		has := map[string]bool{}
		for _, name := range declared {
			has[names.Package(name)] = true
		}
		lacking, found = slices.DeleteFunc(lacking, func(name string) bool {
			// Mending a file, as after a merge, adds nothing that it already names.
			return declares(has, ecosystem, name) || !valid && strings.Contains(text, name)
		}), true
	}
	return lacking, found
}

// declares also takes a package of Go for its module.
func declares(has map[string]bool, ecosystem Ecosystem, name string) bool {
	for name = names.Package(name); !has[name] && ecosystem == Go && strings.Count(name, "/") > 1; {
		name = path.Dir(name)
	}
	return has[name]
}

func (f *format) read(file, text string) (declared []string, valid bool) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	if f.tables == "" {
		declared, valid = f.search(text), true
	} else {
		root := tree.Decode(file, text)
		for table := range strings.FieldsSeq(f.tables) {
			declared = append(declared, listedAt(root, strings.Split(table, "/"))...)
		}
		valid = root.Exists() || strings.TrimSpace(text) == ""
	}
	// These stand for the language itself, or for a folder.
	isNone := func(name string) bool { return name == "" || word.MatchAny("python php ext-* @/ ~/ #*", name) }
	return slices.DeleteFunc(declared, isNone), valid
}

func listedAt(value tree.Value, keys []string) (declared []string) {
	switch {
	case len(keys) > 0 && keys[0] == "*":
		for _, key := range value.Keys() {
			declared = append(declared, listedAt(value.At(key), keys[1:])...)
		}
	case len(keys) > 0:
		return listedAt(value.At(keys[0]), keys[1:])
	case len(value.Keys()) > 0:
		for _, key := range value.Keys() {
			// A key may be an alias of the package that its value names.
			alias, _ := strings.CutPrefix(value.At(key).Text(), "npm:")
			if alias == value.At(key).Text() {
				alias = value.At(key, "package").Text()
			}
			declared = append(declared, cmp.Or(Name(alias), key))
		}
	default:
		for _, item := range value.Items() {
			for _, spec := range slices.Concat(item.Texts(), item.First("name pip").Texts()) {
				declared = append(declared, Name(spec))
			}
		}
	}
	return declared
}

func (f *format) search(text string) (declared []string) {
	if strings.HasPrefix(f.entry, "<") || strings.HasPrefix(f.section, "(?s)<") {
		text = regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllString(text, "")
	}
	entry, sections := regexp.MustCompile(f.entry), []string{text}
	if f.section != "" {
		sections = regexp.MustCompile(f.section).FindAllString(text, -1)
	}
	for _, section := range sections {
		for _, match := range entry.FindAllStringSubmatch(section, -1) {
			parts := slices.DeleteFunc(match[1:], func(part string) bool { return part == "" })
			if len(parts) == 1 {
				parts[0] = Name(parts[0])
			}
			declared = append(declared, strings.Join(parts, ":"))
		}
	}
	return declared
}

// Name returns the package that a requirement names, such as "httpx[cli]>=1" or "@acme/ui@2". It is empty for a folder.
func Name(spec string) string {
	for _, mark := range [...]string{"#egg=", "@npm:", "::"} {
		if _, rest, found := strings.Cut(spec, mark); found {
			spec = rest
		}
	}
	scheme, rest, _ := strings.Cut(spec, ":")
	switch {
	case word.MatchAny(". ./* .. ../* .[* /* ~/* file:* link:* workspace:* -*", spec):
		return ""
	case word.In(scheme, "npm jsr dev override github gitlab"):
		spec = rest
	case strings.HasPrefix(rest, "//") && !strings.ContainsAny(scheme, "@ "), strings.HasPrefix(spec, "git@"):
		spec = path.Base(rest)
	}
	if end := strings.IndexAny(spec[min(1, len(spec)):], "@=<>~![;(:#^ "); end >= 0 {
		spec = spec[:end+1]
	}
	return strings.TrimSuffix(spec, ".git")
}

// Own returns the name of the package whose manifest lies in the folder, or Unknown.
func Own(disk *world.World, dir string) (own []string) {
	for file := range strings.FieldsSeq("package.json Cargo.toml pyproject.toml pubspec.yaml") {
		text, _ := disk.ReadFile(path.Join(dir, file))
		root := tree.Decode(file, text)
		for _, table := range [...]tree.Value{root, root.First("package project"), root.At("tool", "poetry")} {
			own = append(own, table.At("name").Texts()...)
		}
	}
	return slice.Or(own, Unknown)
}
