// Speccheck holds the catalog against other people's descriptions of programs. It lists deletes and printed secrets
// that pass, reads that stop, and flags whose insertion lifts a stop. The commands are judged, never run.
//
//	go run ./internal/speccheck -botocore botocore/botocore/data -tldr tldr/pages -carapace carapace-bin/completers
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"guard/capability"
	"guard/hook"
)

// readers turn a folder of specs into samples.
var readers = []struct {
	flag, usage string
	read        func(dir string) ([]sample, error)
}{
	{"botocore", "the `folder` botocore/data of boto/botocore", readBotocore},
	{"tldr", "the `folder` pages of tldr-pages/tldr", readTLDR},
	{"carapace", "the `folder` completers of carapace-sh/carapace-bin", readCarapace},
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal("speccheck: ", err)
	}
}

func run(argv []string, out io.Writer) error {
	samples, err := readSpecs(argv)
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "speccheck")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	project, err := moveInto(home)
	if err != nil {
		return err
	}
	stops := func(command string) bool { return hook.Check(command, project).Verdict != capability.Allow }
	for _, s := range samples {
		report(out, s, stops)
	}
	return nil
}

func readSpecs(argv []string) ([]sample, error) {
	flags := flag.NewFlagSet("speccheck", flag.ExitOnError)
	var samples []sample
	for _, r := range readers {
		flags.String(r.flag, "", r.usage)
	}
	if err := flags.Parse(argv); err != nil {
		return nil, err
	}
	for _, r := range readers {
		dir := flags.Lookup(r.flag).Value.String()
		if dir == "" {
			continue
		}
		found, err := r.read(dir)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s holds no spec; -%s takes %s", dir, r.flag, strings.ReplaceAll(r.usage, "`", ""))
		}
		samples = append(samples, found...)
	}
	if len(samples) == 0 {
		return nil, errors.New("name a folder with -botocore, -tldr or -carapace")
	}
	return samples, nil
}

const homeVariables = "HOME USERPROFILE XDG_CONFIG_HOME XDG_STATE_HOME XDG_DATA_HOME"

// moveInto makes an empty folder the home, so that the developer's policy and grants play no part.
// It returns an empty project there.
func moveInto(home string) (string, error) {
	project := filepath.Join(home, "project")
	err := os.Mkdir(project, 0o700)
	for name := range strings.FieldsSeq(homeVariables) {
		err = errors.Join(err, os.Setenv(name, home))
	}
	return project, err
}

// report prints a line for each way in which guard and the spec disagree about a sample.
func report(out io.Writer, s sample, stops func(command string) bool) {
	line := func(kind, command string) { fmt.Fprintf(out, "%s\t%s\t%s\n", kind, command, s.about) }
	switch stopped := stops(s.command); {
	case !stopped && s.claim == deletes:
		line("delete passes", s.command)
	case !stopped && s.claim == showsSecret:
		line("secret passes", s.command)
	case stopped && s.claim == reads:
		line("read stops", s.command)
	}
	for _, v := range s.variants() {
		if stops(v.plain) && !stops(v.flagged) {
			line("flag lifts", v.flagged)
		}
	}
}
