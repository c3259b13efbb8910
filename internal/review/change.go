package review

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"guard/capability"
	"guard/internal/redact"
	"guard/internal/slice"
	"guard/internal/textfile"
)

// Change is what happens to one file.
type Change struct {
	// Path is the file as people know it.
	Path   string `json:"path"`
	Status Status `json:"status"`
	// Diff holds the hunks of a unified diff, without the names of files.
	Diff string           `json:"diff"`
	Laws []capability.Law `json:"-"`
}

// Status says whether a file comes, stays or goes.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Edited  Status = "edited"
	Deleted Status = "deleted"
)

// Text turns the bytes of a file into what is compared, so that a new encoding or line end alone is no change.
func Text(saved string) string {
	text := strings.ReplaceAll(strings.ToValidUTF8(textfile.Text(saved), "\uFFFD"), "\r\n", "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// Hunks compares two results of [Text].
func Hunks(before, after string) string {
	_, hunks, _ := strings.Cut(udiff.Unified("a", "b", before, after), "+++ b\n")
	return hunks
}

// Size is the measure of a request that the limits bound.
func Size(changes ...Change) (n int) {
	for _, c := range changes {
		n += len(c.Path) + len(c.Diff)
	}
	for _, law := range lawsOf(changes) {
		n += len(law.ID) + len(law.Rule)
	}
	return n
}

// redacted returns the change without secret values. hide takes further ones out of one line.
func (c Change) redacted(hide func(string) string) Change {
	var marks []byte
	var text, diff strings.Builder
	for line := range strings.Lines(c.Diff) {
		marks = append(marks, line[0])
		text.WriteString(line[1:])
	}
	for i, line := range strings.Split(redactLines(text.String(), hide), "\n")[:len(marks)] {
		diff.WriteByte(marks[i])
		diff.WriteString(line + "\n")
	}
	c.Diff = diff.String()
	return c
}

func redactLines(text string, hide func(string) string) string {
	return strings.Join(redact.Source(slice.Map(strings.Split(text, "\n"), hide)), "\n")
}

// holds reports whether the quote is text that the change adds or removes, at least in part.
// White space does not count, and a quote may keep the marks of the diff.
func (c *Change) holds(quote string) bool {
	var unmarked strings.Builder
	for line := range strings.Lines(quote) {
		if line[0] == '+' || line[0] == '-' {
			line = line[1:]
		}
		unmarked.WriteString(line)
	}
	return slices.ContainsFunc([]string{squeeze(quote), squeeze(unmarked.String())}, func(quote string) bool {
		return quote != "" && (c.sideHolds('+', quote) || c.sideHolds('-', quote))
	})
}

// sideHolds looks at the file after the change or before it, by the mark of the lines that only this side has.
func (c *Change) sideHolds(mark byte, quote string) bool {
	var side strings.Builder
	var changed []bool // for each byte of side
	for line := range strings.Lines(c.Diff) {
		if text := squeeze(line[1:]); line[0] == mark || line[0] == ' ' || line[0] == '@' {
			side.WriteString(text)
			changed = append(changed, slices.Repeat([]bool{line[0] == mark}, len(text))...)
		}
	}
	for at := 0; ; at++ {
		n := strings.Index(side.String()[at:], quote)
		if at += n; n < 0 || slices.Contains(changed[at:at+len(quote)], true) {
			return n >= 0
		}
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
