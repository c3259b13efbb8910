package capability

import (
	"slices"

	"guard/internal/names"
)

// attested is the one test of whether the user vouches for a destination.
func (s *Situation) attested(d Destination) bool {
	if names.Loopback(d.Host) || s.listed(d) {
		return true
	}
	if d.Repository != "" && s.Remotes != nil && slices.Contains(s.Remotes(), d.Repository) {
		return true
	}
	return s.SSHHosts != nil && !publicForge(d.Host) && slices.Contains(s.SSHHosts(), d.Host)
}

// publicForge reports hosts where anyone can own a repository, so that an ssh key for them vouches for none.
func publicForge(host string) bool {
	return names.In(host, "github.com ssh.github.com gist.github.com gitlab.com bitbucket.org codeberg.org git.sr.ht")
}
