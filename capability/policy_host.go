package capability

import (
	"fmt"
	"net/netip"
	"path"
	"strings"
)

// hostPattern matches a destination label by label, so that no host can pass by containing another's name.
type hostPattern struct {
	labels []string
	// repositories narrows the pattern to an owner or a repository on the host, one part per element.
	repositories []string
	// numeric patterns match addresses only: 10.0.*.* is not meant for 10.0.example.com.
	numeric bool
}

func newHostPattern(text string) (hostPattern, error) {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		host, _, _ := strings.Cut(rest, "/")
		return hostPattern{}, fmt.Errorf("%q is a URL; give only its host, %q", text, host)
	}
	if _, err := netip.ParsePrefix(text); err == nil {
		return hostPattern{}, fmt.Errorf(`%q is an address range; use a pattern such as "10.0.*.*"`, text)
	}
	parts := strings.Split(strings.Trim(strings.ToLower(text), "/"), "/")
	host := strings.TrimSuffix(parts[0], ".")
	if name, port, ok := strings.Cut(host, ":"); ok && strings.Trim(port, "0123456789") == "" {
		return hostPattern{}, fmt.Errorf("%q has a port; give only its host, %q", text, name)
	}
	if _, err := path.Match(text, ""); err != nil || strings.ContainsAny(host, " ,@") || strings.Contains("."+host+".", "..") {
		return hostPattern{}, fmt.Errorf(`%q is no host pattern; write "api.example.com" or "*.example.com"`, text)
	}
	return hostPattern{
		labels:       strings.Split(host, "."),
		repositories: parts[1:],
		numeric:      host != "*" && strings.Trim(host, "0123456789.*?") == "",
	}, nil
}

func (h hostPattern) matches(d Destination) bool {
	if !knownHost(d.Host) {
		return false
	}
	if _, err := netip.ParseAddr(d.Host); h.numeric && err != nil {
		return false
	}
	labels := strings.Split(strings.TrimSuffix(d.Host, "."), ".")
	if h.labels[0] == "*" && len(labels) > len(h.labels) {
		labels = labels[len(labels)-len(h.labels):]
	}
	repository := strings.Split(strings.ToLower(d.Repository), "/")[1:]
	return len(labels) == len(h.labels) && beginsWith(labels, h.labels) && beginsWith(repository, h.repositories)
}

// beginsWith reports whether each pattern matches the part in its position.
func beginsWith(parts, patterns []string) bool {
	if len(parts) < len(patterns) {
		return false
	}
	for i, pattern := range patterns {
		if ok, _ := path.Match(pattern, parts[i]); !ok {
			return false
		}
	}
	return true
}

// knownHost reports whether all of a destination was worked out. Nobody can vouch for any other.
func knownHost(host string) bool { return host != "" && Known(host) }
