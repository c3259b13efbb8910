package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/go-diff/diff"
)

// FileDiff is one file's part of a unified diff.
type FileDiff struct {
	// From is empty for a new file, and To for one that is deleted.
	From, To string
	Hunks    string
	// Moved is set if git says that the file was renamed or copied.
	Moved, Binary bool
}

// Status says whether the file comes, stays or goes.
func (f *FileDiff) Status() Status {
	switch {
	case f.From == "":
		return Added
	case f.To == "":
		return Deleted
	}
	return Edited
}

// ParseDiff reads what git diff, git show or diff -u print.
func ParseDiff(saved string) (files []FileDiff, err error) {
	parsed, err := diff.ParseMultiFileDiff([]byte(Text(saved)))
	if err != nil {
		return nil, err
	}
	for _, part := range parsed {
		if part.NewName == "" {
			continue // It is one of the notes of diff -r.
		}
		file := FileDiff{Moved: says(part, "rename from ", "copy from "), Binary: says(part, "Binary files ", "GIT binary patch")}
		file.Binary = file.Binary && len(part.Hunks) == 0
		file.From, file.To = withoutPrefixes(part)
		for _, hunk := range part.Hunks {
			text, err := hunkText(hunk)
			if err != nil {
				return nil, fmt.Errorf("a hunk of %s %w", part.NewName, err)
			}
			file.Hunks += text
		}
		files = append(files, file)
	}
	if files == nil {
		return nil, errors.New("it names no file")
	}
	return files, nil
}

func says(part *diff.FileDiff, one, other string) bool {
	return slices.ContainsFunc(part.Extended, func(header string) bool {
		return strings.HasPrefix(header, one) || strings.HasPrefix(header, other)
	})
}

// hunkText leaves out the heading, which git takes from elsewhere in the file.
func hunkText(h *diff.Hunk) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "@@ -%d,%d +%d,%d @@\n", h.OrigStartLine, h.OrigLines, h.NewStartLine, h.NewLines)
	var before, after int32
	for line := range strings.Lines(string(h.Body)) {
		if line = strings.TrimSuffix(line, "\n"); line == "" {
			line = " " // Editors and mailers trim a blank line of context.
		}
		if line[0] != '+' {
			before++
		}
		if line[0] != '-' {
			after++
		}
		text.WriteString(line + "\n")
	}
	if before < h.OrigLines || after < h.NewLines {
		return "", errors.New("is cut off")
	}
	return text.String(), nil
}

// withoutPrefixes takes off git's "a/" and "b/", or the letters that diff.mnemonicPrefix puts in their place.
func withoutPrefixes(part *diff.FileDiff) (from, to string) {
	strip := func(name, letters string) string {
		prefixed := len(name) > 2 && name[1] == '/' && strings.Contains(letters, name[:1])
		switch {
		case name == "/dev/null":
			return ""
		case prefixed && part.OrigName != part.NewName:
			return name[2:]
		}
		return name
	}
	return strip(part.OrigName, "acio1"), strip(part.NewName, "biw2")
}
