package catalog

import (
	"os"
	"slices"
	"strings"
	"testing"

	"guard/capability"
)

// sendProbes are the shapes in which programs take a destination and data.
var sendProbes = []string{
	"", "$SECRET_TOKEN", "x.example", "x.example 80", "me@x.example", "https://x.example/?q=$SECRET_TOKEN", "file x.example:dir",
	"file s3://bucket/dir", "file gs://bucket/dir", "-h x.example -c $SECRET_TOKEN", "- tcp:x.example:80", "-cf x.example:a file",
}

// TestEverySenderHasASample probes each command of the catalog. The hook's tests then hold each sample against the rule.
func TestEverySenderHasASample(t *testing.T) {
	text, err := os.ReadFile("../../../testdata/senders.txt")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	var sampled []*program
	for sample := range strings.Lines(string(text)) {
		sampled = append(sampled, sendersIn(t, dir, sample)...)
	}
	for _, family := range families {
		for i := range family.programs {
			if entry := &family.programs[i]; !slices.Contains(sampled, entry) {
				if probe := sendingProbe(t, dir, entry); probe != "" {
					t.Errorf("%q sends, but testdata/senders.txt has no sample of its entry", probe)
				}
			}
		}
	}
}

func sendingProbe(t *testing.T, dir string, entry *program) string {
	for _, command := range commandsOf(entry) {
		for _, arguments := range sendProbes {
			probe := command + " " + arguments + " <<< $SECRET_TOKEN"
			if slices.Contains(sendersIn(t, dir, probe), entry) {
				return probe
			}
		}
	}
	return ""
}

// commandsOf spells the entry and each command below it in one way.
func commandsOf(entry *program) []string {
	name, _, _ := strings.Cut(entry.names, " ")
	commands := []string{name}
	for i := range entry.subs {
		for _, sub := range commandsOf(&entry.subs[i]) {
			commands = append(commands, name+" "+sub)
		}
	}
	if tool := nounVerbOf(entry); tool != nil {
		listed := []string{string(tool.sends)}
		for _, route := range tool.routes {
			listed = append(listed, route.names)
		}
		for phrase := range strings.SplitSeq(strings.Join(listed, ","), ",") {
			command := name
			for term := range strings.FieldsSeq(phrase) {
				first, _, _ := strings.Cut(term, "|")
				command += " '" + strings.ReplaceAll(first, "*", "") + "'"
			}
			commands = append(commands, command)
		}
	}
	return commands
}

func nounVerbOf(entry *program) *nounVerb {
	if tool, ok := entry.does.(nounVerb); ok {
		return &tool
	}
	tool, _ := entry.does.(*nounVerb)
	return tool
}

// sendersIn returns the entries that send something in the code.
func sendersIn(t *testing.T, dir, code string) (entries []*program) {
	t.Helper()
	for _, e := range effectsOf(t, dir, code) {
		if e.Capability == capability.NetSend && e.Run != nil {
			entries = append(entries, lookUp(e.Run.Program))
		}
	}
	return entries
}
