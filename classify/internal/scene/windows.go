package scene

import (
	"cmp"
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/scan"
	"guard/internal/world"
)

// OnWindows reports whether the step runs on Windows, where a backslash parts names in every language.
func (s *Step) OnWindows() bool {
	return fspath.Parse(s.Dir).Windows() || s.Machine == nil && fspath.Parse(s.Home).Windows()
}

// spelled gives a typed path in the spelling of package fspath.
func (s *Step) spelled(p string) string {
	if !s.OnWindows() {
		return s.underWSL(fspath.From(p))
	}
	if p = fspath.FromWindows(s.onWorkingDrive(p)); !path.IsAbs(p) {
		return p
	}
	// Git Bash mounts the user's temporary folder at /tmp.
	if rest, ok := strings.CutPrefix(p, "/tmp/"); ok && s.Machine == nil {
		return s.windowsFolder("TEMP") + "/" + rest
	}
	return fspath.Rooted(p, s.Dir)
}

// onWorkingDrive reads C:name from the working folder, if that is on drive C.
func (s *Step) onWorkingDrive(p string) string {
	relative := len(p) > len("C:") && p[1] == ':' && !scan.In(p[2], `/\`)
	if relative && strings.EqualFold(p[:1], fspath.Parse(s.Dir).Letter()) {
		return p[2:]
	}
	return p
}

// underWSL finds a drive where WSL mounts it, for the programs of Windows that Linux starts there.
func (s *Step) underWSL(p string) string {
	parsed := fspath.Parse(p)
	mount, isDrive := "/mnt/"+parsed.Letter(), parsed.Windows() && !parsed.Shared()
	if isDrive && s.Machine == nil && s.World.Kind(mount) == world.Dir {
		return mount + parsed.Rest
	}
	return p
}

// unseenDrive reports a path on a drive or a share that guard cannot look at, as if it were on another machine.
func (s *Step) unseenDrive(l location) bool {
	parsed := fspath.Parse(l.path)
	return parsed.Windows() && s.World.Kind(parsed.Drive) == world.Hidden
}

// WindowsVar is Var for a shell of Windows, which ignores the name's letter case and has variables for its folders.
func (s *Step) WindowsVar(name string) string {
	upper := strings.ToUpper(name)
	for _, spelling := range [...]string{name, upper} {
		if value, changed := s.Changed(spelling); changed {
			return value
		}
	}
	return cmp.Or(s.windowsFolder(upper), s.Var(upper))
}

// windowsFolder returns the place that a variable of Windows names, or "". The name is in upper case.
func (s *Step) windowsFolder(name string) string {
	home := fspath.Parse(s.HomeDir())
	var usual string
	switch name {
	case "SYSTEMDRIVE":
		usual = "/c:"
	case "SYSTEMROOT", "WINDIR":
		usual = "/c:/Windows"
	case "PROGRAMFILES", "PROGRAMW6432":
		usual = "/c:/Program Files"
	case "PROGRAMFILES(X86)":
		usual = "/c:/Program Files (x86)"
	case "PROGRAMDATA", "ALLUSERSPROFILE":
		usual = "/c:/ProgramData"
	case "PUBLIC":
		usual = "/c:/Users/Public"
	case "COMSPEC":
		usual = "/c:/Windows/System32/cmd.exe"
	case "HOMEDRIVE":
		return cmp.Or(home.Drive, "/")
	case "HOMEPATH":
		return home.Rest
	case "USERNAME":
		return path.Base(home.Rest)
	case "APPDATA":
		usual = s.HomeDir() + "/AppData/Roaming"
	case "LOCALAPPDATA":
		usual = s.HomeDir() + "/AppData/Local"
	case "ONEDRIVE":
		usual = s.HomeDir() + "/OneDrive"
	case "TEMP", "TMP":
		if usual = "/tmp"; home.Windows() {
			usual = s.HomeDir() + "/AppData/Local/Temp"
		}
	default:
		return ""
	}
	return s.local(name, usual)
}

// DeleteMatch removes one path that a wildcard or a listing gave, which counts as part of a sweep.
func (s *Step) DeleteMatch(p string, recursive bool) {
	if l := s.locate(p, false); word.Definite(l.path) {
		s.deleteOne(l, capability.Pattern, recursive)
	}
}

// InWorkspace reports whether a path lies in the project or in scratch.
func (s *Step) InWorkspace(p string) bool { return isWorkspace(s.Place(p)) }
