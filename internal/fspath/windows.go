package fspath

import (
	"path"
	"strings"

	"guard/internal/names"
	"guard/internal/scan"
)

const shares = "/unc:"

func hasLetter(p string) bool { return len(p) >= len("C:") && p[1] == ':' && scan.Letter(p[0]) }

// cutMount takes "/mnt/c", "/cygdrive/c" or "/c" off a path.
func cutMount(p string) (letter, rest string) {
	for _, mount := range [...]string{"/mnt/", "/cygdrive/", "/"} {
		rest, ok := strings.CutPrefix(p, mount)
		if drive, _, _ := strings.Cut(rest, "/"); ok && len(drive) == 1 && scan.Letter(drive[0]) {
			return strings.ToLower(rest[:1]), rest[1:]
		}
	}
	return "", p
}

// FromWindows spells a path as Windows reads it. One without a drive or a share stays relative, or starts with a slash.
// Devices lie in /dev, and so the null device is that of Unix.
func FromWindows(p string) string {
	p = withoutPadding(strings.ReplaceAll(p, `\`, "/"))
	if device, ok := strings.CutPrefix(p, "//./"); ok && (len(device) == len("C:") || !hasLetter(device)) {
		return "/dev/" + strings.ToLower(device)
	} else if ok || strings.HasPrefix(p, "//?/") {
		// A volume without a letter is as far out of sight as a share.
		p = p[len("//?/"):]
		if top, rest, _ := strings.Cut(p, "/"); strings.EqualFold(top, "UNC") {
			p = "//" + rest
		} else if strings.HasPrefix(strings.ToLower(top), "volume{") {
			p = "//./" + p
		}
	}
	switch {
	case strings.EqualFold(p, "nul"):
		return "/dev/null"
	case hasLetter(p):
		// Each drive has a working folder of its own, for which its top stands in.
		return onDrive("/"+strings.ToLower(p[:2]), p[2:])
	case strings.HasPrefix(p, "//") && strings.Trim(p, "/") != "":
		return onShare(strings.TrimLeft(p, "/"))
	case len(p) >= len("/C:") && p[0] == '/' && hasLetter(p[1:]):
		return onDrive(strings.ToLower(p[:3]), p[3:])
	}
	return p
}

func onDrive(drive, rest string) string {
	if rest == "" {
		return drive
	}
	return drive + "/" + strings.TrimPrefix(rest, "/")
}

// onShare knows \\localhost\c$ for the drive that it is.
func onShare(p string) string {
	server, rest, _ := strings.Cut(p, "/")
	share, inside, _ := strings.Cut(rest, "/")
	if len(share) == len("c$") && share[1] == '$' && names.Loopback(server) {
		return onDrive("/"+strings.ToLower(share[:1])+":", inside)
	}
	return onDrive(shares+"/"+strings.ToLower(server), rest)
}

// withoutPadding drops what Windows ignores at the end of a name: dots, spaces and the name of the main stream.
func withoutPadding(p string) string {
	if stream := len(p) - len("::$DATA"); stream > 0 && strings.EqualFold(p[stream:], "::$DATA") {
		p = p[:stream]
	}
	names := strings.Split(p, "/")
	for i, name := range names {
		if trimmed := strings.TrimRight(name, ". "); trimmed != "" {
			names[i] = trimmed
		}
	}
	return strings.Join(names, "/")
}

// Rooted gives a drive to a path of a Windows machine that starts with a slash: the one that it mounts, or else that
// of the working folder. What Git Bash keeps at the top, such as /dev and /usr, gets none.
func Rooted(p, dir string) string {
	if letter, rest := cutMount(p); letter != "" {
		return "/" + letter + ":" + rest
	}
	top, _, _ := strings.Cut(p[1:], "/")
	if Parse(p).Windows() || top != "" && strings.Contains(" dev proc etc usr bin tmp ", " "+top+" ") {
		return p
	}
	return Parse(dir).Drive + p
}

// ToWindows spells a path as Windows does.
func ToWindows(p string) string { return strings.ReplaceAll(Shown(p), "/", `\`) }

// Shown spells a path for people, and so that [From] reads it back.
func Shown(p string) string {
	switch parsed := Parse(p); {
	case parsed.Shared():
		return `\` + strings.ReplaceAll(parsed.Drive[len(shares):], "/", `\`) + parsed.Rest
	case parsed.Windows():
		return strings.ToUpper(path.Base(parsed.Drive)) + "/" + strings.TrimPrefix(parsed.Rest, "/")
	}
	return p
}
