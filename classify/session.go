package classify

import (
	"cmp"
	"path"
	"strings"
	"sync"
	"time"

	"guard/capability"
	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/internal/fspath"
	"guard/internal/world"
)

// Setting describes the machine and the agent session.
type Setting struct {
	Home   string
	Getenv func(name string) string
	// Start is the directory where the agent session began, as far as the host tells.
	// It counts only on the session's first call.
	Start string
	Facts capability.Facts
	// Now is the time of the call, by which facts age. The zero value means the present.
	Now time.Time
	// Deadline ends all looking at the disk and the repository. The zero value means none.
	Deadline time.Time
}

// Session is an agent session at the time of one call: it sees the disk as it first found it.
// It is not safe for concurrent use.
type Session struct {
	// Secret reports further files that count as secrets. It may be nil.
	Secret func(path string) bool
	// Saves is the resolved folder of guard's saved copies, which no call may read. It may be empty.
	Saves string
	// Production reports the names that the policy lists so. Leave it nil if there are none, which saves reading tools' settings.
	Production func(name string) bool

	world         *world.World
	now           time.Time
	getenv        func(string) string
	facts         capability.Facts
	home, project string
	remotes       []string
	opening       []capability.Fact
	sshHosts      func() []string
}

// Open begins or continues an agent session.
func Open(setting Setting) *Session {
	s := &Session{getenv: setting.Getenv, facts: setting.Facts, now: cmp.Or(setting.Now, time.Now())}
	s.world = world.New(setting.Home, setting.Getenv, setting.Deadline)
	s.home, s.sshHosts = s.resolved(setting.Home), sync.OnceValue(s.world.SSHHosts)
	if began := setting.Facts.Under(capability.SessionBegan, ""); len(began) > 0 {
		s.project, s.remotes = began[0].Subject, strings.Fields(began[0].Detail)
		return s
	}
	// Without a known start, or at the root, no folder is the project.
	if s.project = s.resolved(setting.Start); s.project == "" || fspath.IsRoot(s.project) {
		s.project = ""
		return s
	}
	if repo := s.world.Repo(s.project); repo != nil {
		s.project, s.remotes = repo.Top, remotes(repo)
	}
	s.opening = []capability.Fact{{Kind: capability.SessionBegan, Subject: s.project, Detail: strings.Join(s.remotes, " ")}}
	return s
}

func (s *Session) resolved(dir string) string {
	if dir = fspath.From(dir); !path.IsAbs(dir) {
		return ""
	}
	if fspath.Parse(s.home).Windows() {
		dir = fspath.Rooted(dir, s.home)
	}
	return (&scene.Scene{Premises: scene.Premises{World: s.world}}).Real(dir, true)
}

func remotes(repo *world.Repo) []string {
	var names []string
	for _, s := range repo.LocalConfig() {
		if strings.HasPrefix(s.Key, "remote.") && (strings.HasSuffix(s.Key, ".url") || strings.HasSuffix(s.Key, ".pushurl")) {
			if _, name := scene.RepositoryName(s.Value); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// Opening returns the facts to store on the session's first call, whatever its verdict.
func (s *Session) Opening() []capability.Fact { return s.opening }

// Project returns the top folder of the session's project.
func (s *Session) Project() string { return s.project }

// Repository returns the project's main worktree, which is the same for all its worktrees.
func (s *Session) Repository() string {
	if repo := s.world.Repo(cmp.Or(s.project, "/")); repo != nil {
		return repo.Main()
	}
	return s.project
}

// Remotes returns the project's remotes when the session began.
func (s *Session) Remotes() []string { return s.remotes }

// SSHHosts returns the hosts that the user's ssh config names.
func (s *Session) SSHHosts() []string { return s.sshHosts() }

// Places lists those that the settings of this machine's tools and of the project name.
func (s *Session) Places() (places []capability.Landing) {
	premises := scene.Premises{World: s.world, Home: s.home, Project: s.project, Getenv: s.getenv, Facts: s.facts}
	// Past a limit, there are none.
	_, _ = scene.Run(premises, cmp.Or(s.project, s.home), func(step *scene.Step) { places = landing.Found(step) })
	return places
}
