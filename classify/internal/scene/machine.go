package scene

import (
	"cmp"
	"path"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/fspath"
)

// Machine is another machine or a container. Its paths are never looked up on the local disk.
type Machine struct {
	// Name reads well after "on", such as "staging" or "container db".
	Name string
	// User, if known, decides where the home is.
	User string
	// Throwaway machines are scratch, apart from their mounts.
	Throwaway bool
	Mounts    []Mount
	// Variables, if not empty, is data with the origins of all its environment. Otherwise that cannot be seen.
	Variables string

	site *site
}

// Host returns the call's one machine of a name, so that later steps find what earlier ones left there.
func (s *Scene) Host(name, user string) *Machine {
	if s.hosts[name] == nil {
		if s.hosts == nil {
			s.hosts = map[string]*Machine{}
		}
		s.hosts[name] = &Machine{Name: name}
	}
	s.hosts[name].User = user
	return s.hosts[name]
}

// Mount makes a folder of another machine appear inside a container.
type Mount struct {
	Inside string
	// Outside is an absolute path on the machine On, which is nil for this one.
	Outside string
	On      *Machine
}

// On moves to another machine, into the home there, with none of this one's variables.
func (s *Step) On(m *Machine) *Step {
	t := *s
	m.Name, m.site = s.Display(m.Name), s.site
	t.Machine, t.Env = m, nil
	t.Dir = t.HomeDir()
	return &t
}

// HomeDir returns the home on the step's machine.
func (s *Step) HomeDir() string {
	switch {
	case s.Machine == nil:
		return s.Home
	case s.Machine.User == "root":
		return "/root"
	}
	return "/home/" + cmp.Or(s.Machine.User, "user")
}

// location is an absolute path on a machine.
type location struct {
	machine *Machine
	path    string
}

func (l location) local() bool { return l.machine == nil }

// onDisk reports a path that can be looked up: one of this machine, with no hole and no wildcard.
func (l location) onDisk() bool { return l.local() && word.Definite(l.path) }

func (l location) join(name string) location {
	return location{l.machine, strings.TrimSuffix(l.path, "/") + "/" + name}
}

// unmounted maps a path inside a container back to the machine that holds it.
func (l location) unmounted() location {
	if l.machine == nil {
		return l
	}
	var best *Mount
	for i, m := range l.machine.Mounts {
		if fspath.Within(l.path, m.Inside) && (best == nil || len(m.Inside) > len(best.Inside)) {
			best = &l.machine.Mounts[i]
		}
	}
	if best == nil {
		return l
	}
	rest, _ := fspath.Below(l.path, best.Inside)
	return location{best.On, path.Join(best.Outside, rest)}.unmounted()
}
