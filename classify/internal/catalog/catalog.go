// Package catalog holds guard's knowledge of programs: one table per family, one entry per
// program. The tables are static data, since every call is a new process.
//
// To add a program, read program.go for the fields of an entry, pick an action from actions.go,
// conditions.go or wraps.go, and add a line to its family's table. command.go holds what the
// function of an irregular program can use.
package catalog

import (
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

type family struct {
	title    string
	programs []program
}

var families = [...]family{
	{"Files", filePrograms},
	{"Disks", diskPrograms},
	{"Compilers", compilerPrograms},
	{"Git", gitPrograms},
	{"Other version control", versionControlPrograms},
	{"Shells", shellPrograms},
	{"Paths and literals", producerPrograms},

	{"Text filters and editors", textPrograms},
	{"Encoders and hashes", encoderPrograms},
	{"Archives", archivePrograms},
	{"HTTP clients", httpPrograms},
	{"Sockets, DNS and mail", networkPrograms},
	{"Passwords and keys", credentialPrograms},

	{"Local wrappers", wrapperPrograms},
	{"Runners and version managers", runnerPrograms},
	{"JavaScript package managers", npmPrograms},
	{"Other package managers", packagePrograms},
	{"Project generators", scaffoldPrograms},
	{"Task runners", taskPrograms},

	{"Interpreters", interpreterPrograms},
	{"Windows shells and tools", windowsPrograms},

	{"SQL databases", databasePrograms},
	{"Other data stores", datastorePrograms},
	{"Migration tools", migrationPrograms},
	{"Web frameworks", frameworkPrograms},
	{"Build tools", buildPrograms},
	{"Publishing", publishingPrograms},
	{"System administration", systemPrograms},
	{"Volumes and snapshots", volumePrograms},

	{"Remote execution", remotePrograms},
	{"Containers and virtual machines", containerPrograms},
	{"Phones, simulators and boards", devicePrograms},
	{"Clusters", clusterPrograms},
	{"Infrastructure as code", provisioningPrograms},
	{"Clouds", cloudPrograms},
	{"Hosting platforms", hostingPrograms},
	{"Storage and backup", storagePrograms},
	{"Secret stores", secretStorePrograms},
	{"Queues, DNS, monitoring and other services", servicePrograms},
	{"Forges", forgePrograms},
}

// Families lists the names of the known programs under the title of each table, for the reference.
func Families(yield func(title string, names []string) bool) {
	for _, f := range families {
		names := slice.Map(f.programs, func(p program) []string { return strings.Fields(p.names) })
		if !yield(f.title, slices.Concat(names...)) {
			return
		}
	}
}

// Run works out what one command does.
func Run(s *scene.Step, argv []string) {
	typed := argv[0]
	argv = append([]string{s.Resolve(typed)}, argv[1:]...)
	if word.HasWildcard(argv[0]) {
		argv[0] = append(s.Matches(argv[0]), argv[0])[0]
	}
	name := programName(argv[0])
	s.Label = s.Display(path.Base(argv[0]))
	s.Start(name, argv)
	if word.Blank(typed) {
		s.RunForeign(s.Foreign(typed))
	}
	if word.Blank(argv[0]) && len(argv) > 1 {
		guessProgram(s, argv[1:])
	}
	if path.Dir(argv[0]) == "/etc/init.d" {
		name, argv = "service", append([]string{"service", name}, argv[1:]...)
	}
	first := len(s.Effects)
	watchingTests(s, name, argv[1:], func() { runEntry(s, name, argv) })
	lookUpHosts(s, name, argv[1:], first)
}

func runEntry(s *scene.Step, name string, argv []string) {
	entry, first := lookUp(name), len(s.Effects)
	isLauncher := entry != nil && entry.launcher
	switch {
	case strings.ContainsAny(argv[0], `/\`) && !isLauncher && runFile(s, argv):
	case entry == nil:
		s.PrintUnknown()
		noteActivities(s, name, &program{}, argv[1:])
	default:
		v, label := newVisit(name, entry, argv[1:]), s.Label
		entry.run(&command{Step: s, name: name, lookUp: lookUp, visit: v}, argv[1:])
		noteActivities(v.step(s).As(label), name, entry, argv[1:])
		if v != nil && v.tool != nil {
			v.leave(first)
			return
		}
	}
	changeMachine(s, name, argv[1:], first)
}

// guessProgram covers an unknown first word that its arguments give away, as in "$SUDO rm x" and "$RM -rf x".
func guessProgram(s *scene.Step, rest []string) {
	switch {
	case word.In(rest[0], "-rf -fr -Rf -fR"):
		s.Via(s.Label).Exec(append([]string{"rm"}, rest...)...)
	case isEvidentCommand(rest, lookUp):
		s.Via(s.Label).Exec(rest...)
	}
}
