package host

import (
	"fmt"
	"guard/internal/names"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Settings says which files a host reads, and what in them keeps it from running guard.
type Settings struct {
	// Folder is under the home. The variable MovedBy moves it to MovedTo under its value.
	Folder, MovedBy, MovedTo string
	// NamedBy is a variable that names the folder itself, whatever MovedBy says.
	NamedBy string
	// These files lie in Folder, in the home, in a project and at fixed paths. A "*" stands for any text in the last
	// part of a name. The first of User and the first of Project hold guard's entry.
	User, Home, Project, Machine []string
	// EnvFiles, in the home and in a project, can set the OffVariables of the command line. Each is named ".env".
	EnvFiles string
	// UserOnly is set where a project can have no entry.
	UserOnly bool
	// AfterFile, beside the entry's file, gets a copy of it where a file's name says on which event it is run.
	AfterFile string
	// A Guest is an editor that runs another host's entry. Its own files are watched as any editor's are.
	Guest   bool
	Managed Managed
	// Records are patterns for what the agent may not wipe from Folder, such as history and credentials.
	Records string
	// Profiles is the file in Folder with a table of profiles. One may also have a file: its name, a dot and this one.
	Profiles string

	// Strict hosts ignore a JSON file with a comment or a trailing comma, and some one with a byte order mark.
	Strict, RejectsMark bool
	// Invalid says why the host would drop a JSON file that parses. It may be nil.
	Invalid func(Values) error
	// These settings switch hooks off by being true, or by being false.
	OffIfTrue, OffIfFalse string
	// OffIf names any other setting that does so in the file at the path. It may be nil.
	OffIf func(v Values, path string, inProject bool) string
	// Disabled is a list of the hooks to skip, each by what HookKey makes of it.
	Disabled string
	HookKey  func(event string, hook Values) string
	// Hidden reports that the host skips hooks in the file at the path for those in the entry's file. It may be nil.
	Hidden func(v Values, path string) bool
}

// Managed says where an organisation deploys guard's entry. It is empty for a host that has no such place.
type Managed struct {
	// The file on each system. It is among the Machine's.
	Linux, Mac, Windows string
	// Only lists the Machine's settings that admit no other hooks, by being true or by listing "hooks".
	Only string
	// Survives lists the off switches that reach the organisation's hooks only from the Machine's files.
	Survives string
}

// File is the one for this system.
func (m *Managed) File() string {
	return map[string]string{"linux": m.Linux, "darwin": m.Mac, "windows": m.Windows}[runtime.GOOS]
}

// Lock names the setting that admits only the organisation's hooks, if there is one.
func (m *Managed) Lock(v Values) string {
	for name := range strings.FieldsSeq(m.Only) {
		if surfaces, _ := v[name].([]any); v[name] == true || slices.Contains(surfaces, "hooks") {
			return name
		}
	}
	return ""
}

// OffSwitch names the setting that keeps the host from running guard, if there is one.
func (s *Settings) OffSwitch(v Values, path string, inProject bool) string {
	for name := range strings.FieldsSeq(s.OffIfTrue + " " + s.OffIfFalse) {
		if off := slices.Contains(strings.Fields(s.OffIfTrue), name); v.Get(name) == off {
			return fmt.Sprintf("%s = %t", name, off)
		}
	}
	if s.OffIf == nil {
		return ""
	}
	return s.OffIf(v, path, inProject)
}

// OffInEnvFile names the variable in such a file that switches the host's hooks off, if there is one.
func (h *Host) OffInEnvFile(text string) string {
	if h.Settings.EnvFiles == "" {
		return ""
	}
	for line := range strings.Lines(text) {
		words := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' || strings.ContainsRune("=:'\"`", r) })
		if len(words) > 0 && words[0] == "export" {
			words = words[1:]
		}
		if len(words) > 1 && names.In(words[0], h.CommandLine.OffVariables) && !names.In(words[1], "0 false") {
			return words[0]
		}
	}
	return ""
}

// IsWorkingFile reports whether a path under the home, in lower case, is among a host's own files and is no record.
func IsWorkingFile(path string) bool {
	return slices.ContainsFunc(All, func(h *Host) bool {
		inside, inFolder := strings.CutPrefix(path, h.Settings.Folder+"/")
		isRecord := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, inside) }
		return inFolder && !slices.ContainsFunc(strings.Fields(h.Settings.Records), isRecord) ||
			slices.Contains(h.Settings.Home, path)
	})
}

// Values is the decoded content of a settings file, or of a table in it.
type Values map[string]any

// Get follows a name with dots through nested tables. It returns nil for what is missing.
func (v Values) Get(name string) any {
	value, _ := v.lookup(name)
	return value
}

func (v Values) lookup(name string) (value any, found bool) {
	for key := range strings.SplitSeq(name, ".") {
		value, found = v[key]
		v = v.Table(key)
	}
	return value, found
}

// switchesOn reports whether the settings give a variable a value that counts as true.
func (v Values) switchesOn(variable string) bool {
	value, found := v.lookup("env." + variable)
	return found && !slices.Contains([]string{"", "0", "false"}, fmt.Sprint(value))
}

func lacksOrIs[T any](v Values, key string) bool {
	value, found := v[key]
	return !found || is[T](value)
}

// Table returns the table under one key, or nil.
func (v Values) Table(key string) Values {
	table, _ := v[key].(map[string]any)
	return table
}

// Leaf is one plain value in a file, with the keys that lead to it. Places in lists do not count.
type Leaf struct {
	Path  []string
	Value string
}

// Leaves lists every plain value, sorted by key.
func (v Values) Leaves() []Leaf { return leaves(map[string]any(v)) }

func leaves(value any, path ...string) (all []Leaf) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, leaves(value[key], append(slices.Clip(path), key)...)...)
		}
	case []any:
		for _, element := range value {
			all = append(all, leaves(element, path...)...)
		}
	default:
		all = append(all, Leaf{path, fmt.Sprint(value)})
	}
	return all
}

// needsVersion1 serves the hosts whose files of hooks have a version.
func needsVersion1(v Values) error {
	if version, found := v["version"]; found && v["hooks"] != nil && version != 1.0 {
		return fmt.Errorf("version is %v, not 1", version)
	}
	return nil
}
