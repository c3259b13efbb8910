package world

import (
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// SSHHosts returns the aliases and host names in the user's ssh config. Patterns name no host.
func (w *World) SSHHosts() (hosts []string) {
	for keyword, values := range w.sshSettings(w.home+"/.ssh/config", 0) {
		for _, value := range values {
			if (keyword == "host" || keyword == "hostname") && !strings.ContainsAny(value, "*?!%") {
				hosts = append(hosts, strings.ToLower(value))
			}
		}
	}
	return hosts
}

// SSHHostName returns the host that the user's ssh config has an alias stand for, or "".
func (w *World) SSHHostName(alias string) string {
	applies := true
	for keyword, values := range w.sshSettings(w.home+"/.ssh/config", 0) {
		fits := func(prefix string) bool {
			return slices.ContainsFunc(values, func(pattern string) bool {
				matched, _ := path.Match(strings.ToLower(pattern), prefix+strings.ToLower(alias))
				return matched && strings.HasPrefix(pattern, prefix)
			})
		}
		switch {
		case keyword == "host" || keyword == "match":
			applies = keyword == "host" && fits("") && !fits("!")
		case keyword == "hostname" && applies:
			return strings.ToLower(strings.ReplaceAll(values[0], "%h", alias))
		}
	}
	return ""
}

// sshSettings yields each keyword, in lower case, that has values, with the included files in their place.
func (w *World) sshSettings(file string, depth int) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		text, _ := w.ReadFile(file)
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(line, "#")
			fields := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' || r == '=' || r == '"' })
			if len(fields) < 2 {
				continue
			}
			keyword := strings.ToLower(fields[0])
			if !yield(keyword, fields[1:]) {
				return
			}
			if keyword != "include" || depth == limit.Includes {
				continue
			}
			for _, included := range w.sshIncludes(fields[1:]) {
				for keyword, values := range w.sshSettings(fspath.From(included), depth+1) {
					if !yield(keyword, values) {
						return
					}
				}
			}
		}
	}
}

func (w *World) sshIncludes(patterns []string) (files []string) {
	for _, pattern := range patterns {
		found, _ := filepath.Glob(fspath.Native(fspath.Join(w.home, w.home+"/.ssh", pattern)))
		files = append(files, found...)
	}
	return files
}
