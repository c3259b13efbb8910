package main

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// The release build takes its man pages from this test. That keeps the generator, which is slow to start,
// out of guard.
var (
	manFolder  = flag.String("man", "", "a folder in which to keep the man pages")
	manVersion = flag.String("man-version", "devel", "the version to print on the man pages")
)

func TestManPages(t *testing.T) {
	folder := cmp.Or(*manFolder, t.TempDir())
	root := newRootCommand()
	root.DisableAutoGenTag = true
	eachCommand(root, helpAsMarkdown)
	header := &doc.GenManHeader{Section: "1", Source: "guard " + *manVersion, Manual: "guard manual"}
	if err := doc.GenManTree(root, header, folder); err != nil {
		t.Fatal(err)
	}

	// A page keeps every word of the help, though Markdown would take <name> for a tag and *.go for emphasis.
	unescape := strings.NewReplacer(`\&`, "", `\\`, `\`)
	eachCommand(newRootCommand(), func(cmd *cobra.Command) {
		name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
		page, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		text := unescape.Replace(string(page))
		for word := range strings.FieldsSeq(cmd.Use + " " + cmd.Long + " " + cmd.Example) {
			if isHeading := strings.Trim(word, "#") == ""; !isHeading && !strings.Contains(text, word) {
				t.Errorf("%s lacks %q", name, word)
			}
		}
	})
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			eachCommand(sub, visit)
		}
	}
}

// helpAsMarkdown rewrites plain help for the generator. Paragraphs with indented lines keep their layout.
func helpAsMarkdown(cmd *cobra.Command) {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`, "`", "\\`")
	paragraphs := strings.Split(cmd.Long, "\n\n")
	for i, text := range paragraphs {
		if strings.Contains("\n"+text, "\n ") || strings.Contains(text, "\t") {
			paragraphs[i] = "```\n" + text + "\n```"
		} else {
			paragraphs[i] = escape.Replace(text)
		}
	}
	cmd.Long = strings.Join(paragraphs, "\n\n")
}
