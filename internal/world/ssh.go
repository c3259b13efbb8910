package world

import (
	"path/filepath"
	"strings"

	"guard/internal/fspath"
	"guard/internal/limit"
)

// SSHHosts returns the aliases and host names in the user's ssh config. Patterns name no host.
func (w *World) SSHHosts() []string { return w.sshHosts(w.home+"/.ssh/config", 0) }

func (w *World) sshHosts(file string, depth int) []string {
	text, _ := w.ReadFile(file)
	var hosts []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' || r == '=' || r == '"' })
		for _, value := range fields[min(1, len(fields)):] {
			switch keyword := strings.ToLower(fields[0]); {
			case (keyword == "host" || keyword == "hostname") && !strings.ContainsAny(value, "*?!%"):
				hosts = append(hosts, strings.ToLower(value))
			case keyword == "include" && depth < limit.Includes:
				included, _ := filepath.Glob(fspath.Native(fspath.Join(w.home, w.home+"/.ssh", value)))
				for _, name := range included {
					hosts = append(hosts, w.sshHosts(fspath.From(name), depth+1)...)
				}
			}
		}
	}
	return hosts
}
