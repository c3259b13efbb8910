package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A completer is generated Go code, regular enough to be read without a parser.
var (
	commandDeclared = regexp.MustCompile(`(?s)var (\w+) = &cobra\.Command\{\s*Use:\s*"([^" ]+)(.*?)\n\}`)
	shortText       = regexp.MustCompile(`Short:\s*"(.*)"`)
	commandAdded    = regexp.MustCompile(`(\w+)\.AddCommand\((\w+)\)`)
	valueDeclared   = regexp.MustCompile(`(\w+)\.(Persistent)?Flags\(\)\.(?:String|U?[iI]nt|Float|Duration)\w*\("([\w-]+)"`)
	valueOptional   = regexp.MustCompile(`Flag\("([\w-]+)"\)\.NoOptDefVal`)
)

// cobraCommand is a program or a subcommand. It has the flags that take a value, and hands the inherited ones down.
type cobraCommand struct {
	name, about      string
	flags, inherited []string
	subs             []*cobraCommand
}

// readCarapace reads folders such as common/helm_completer/cmd.
func readCarapace(dir string) ([]sample, error) {
	roots, err := filesNamed(dir, "root.go")
	if err != nil {
		return nil, err
	}
	var samples []sample
	for _, root := range roots {
		files, _ := filepath.Glob(filepath.Join(filepath.Dir(root), "*.go"))
		var code []byte
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			code = append(code, text...)
		}
		if program := parseCompleter(string(code)); program != nil {
			samples = append(samples, program.samples(nil, nil, nil)...)
		}
	}
	return samples, nil
}

// parseCompleter returns the root of the commands, or nil if the code declares none.
func parseCompleter(code string) *cobraCommand {
	commands := map[string]*cobraCommand{}
	for _, m := range commandDeclared.FindAllStringSubmatch(code, -1) {
		commands[m[1]] = &cobraCommand{name: m[2]}
		if short := shortText.FindStringSubmatch(m[3]); short != nil {
			commands[m[1]].about = short[1]
		}
	}
	optional := map[string]bool{}
	for _, m := range valueOptional.FindAllStringSubmatch(code, -1) {
		optional[m[1]] = true
	}
	for _, m := range valueDeclared.FindAllStringSubmatch(code, -1) {
		c, name := commands[m[1]], "--"[:min(len(m[3]), 2)]+m[3]
		switch {
		case c == nil, optional[m[3]]:
		case m[2] == "Persistent":
			c.inherited = append(c.inherited, name)
		default:
			c.flags = append(c.flags, name)
		}
	}
	// Each command keeps one parent and the root none, so that the walk down ends.
	parents := map[string]string{}
	for _, m := range commandAdded.FindAllStringSubmatch(code, -1) {
		parents[m[2]] = cmp.Or(parents[m[2]], m[1])
	}
	delete(parents, "rootCmd")
	for _, child := range slices.Sorted(maps.Keys(parents)) {
		if parent := commands[parents[child]]; parent != nil && commands[child] != nil {
			parent.subs = append(parent.subs, commands[child])
		}
	}
	return commands["rootCmd"]
}

// samples returns one for each command without subcommands. The arguments describe the commands above this one.
func (c *cobraCommand) samples(words, inherited []string, flags [][]string) []sample {
	words, inherited = append(slices.Clip(words), c.name), slices.Concat(inherited, c.inherited)
	flags = append(slices.Clip(flags), slices.Concat(inherited, c.flags))
	if len(c.subs) == 0 {
		s := sample{command: strings.Join(words, " "), about: c.about, claim: claimOf(c.about), flags: flags}
		if s.claim == deletes {
			s.command += " name"
		}
		return []sample{s}
	}
	var samples []sample
	for _, sub := range c.subs {
		samples = append(samples, sub.samples(words, inherited, flags)...)
	}
	return samples
}
