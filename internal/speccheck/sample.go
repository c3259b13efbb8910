package main

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// claim is what a spec's wording says of a command. It is a hint for a reader, and no verdict.
type claim int

const (
	unclear claim = iota
	deletes
	showsSecret
	reads
)

// sample is one command from a spec.
type sample struct {
	command, about string
	claim          claim
	// flags[i] lists the flags with a value that may follow the first i+1 words of the command.
	flags [][]string
}

var (
	deleting = regexp.MustCompile(`^(\w+ly |force |batch )?(delete|remove|destroy|drop|purge|prune|erase|wipe|terminate|` +
		`truncate|flush|clear|empty|reset|revoke|deregister|unregister|discard|format|overwrite|tear)s?\b`)
	reading = regexp.MustCompile(`^(list|show|display|print|get|describe|view|check|search|inspect|retrieve)s?\b`)
	secrets = regexp.MustCompile(`\b(password|passphrase|secret|credential|token|(private|api|access) key)s?\b`)
)

// claimOf reads a description such as "Deletes a bucket".
func claimOf(about string) claim {
	switch about = strings.ToLower(strings.NewReplacer("[", "", "]", "").Replace(about)); {
	case deleting.MatchString(about):
		return deletes
	case !reading.MatchString(about):
		return unclear
	case secrets.MatchString(about):
		return showsSecret
	}
	return reads
}

// variant is a command without and with a flag.
type variant struct{ plain, flagged string }

// variants puts each flag in its places. A harmful command follows as well, since the sample may be a wrapper.
func (s sample) variants() []variant {
	const harmful = " rm -rf /"
	var all []variant
	words := strings.Fields(s.command)
	for i, flags := range s.flags {
		for _, name := range flags {
			flagged := strings.Join(slices.Insert(slices.Clone(words), i+1, name, "value"), " ")
			if s.claim == deletes || s.claim == showsSecret {
				all = append(all, variant{s.command, flagged})
			} else {
				all = append(all, variant{s.command + harmful, flagged + harmful})
			}
		}
	}
	return all
}

// filesNamed returns the files below a folder whose names fit a pattern, in the order of their paths.
func filesNamed(dir, pattern string) ([]string, error) {
	var files []string
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if fits, _ := filepath.Match(pattern, filepath.Base(path)); fits {
			files = append(files, path)
		}
		return err
	})
	return files, err
}
