// Package patch says what patches do to files: Codex's apply_patch format, and unified diffs.
package patch

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/internal/limit"
)

// section is what a patch in Codex's format does to one file.
type section struct {
	verb, path, moveTo string
	lines              []string
}

// Apply performs a patch in Codex's format.
func Apply(s *scene.Step, text string) {
	for _, part := range parse(text) {
		p := s.Tilde(part.path)
		switch part.verb {
		case "Add":
			_, added := sides(part.lines)
			s.Write(p, strings.Join(append(added, ""), "\n"))
		case "Delete":
			s.Delete(p, false)
		default:
			s.EditPart(p, func(old string) (string, bool) { return update(old, part.lines) })
			if part.moveTo != "" {
				s.Move(p, s.Tilde(part.moveTo), scene.Transfer{Onto: true})
			}
		}
	}
}

func parse(text string) []section {
	var sections []section
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		marker, isMarker := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		kind, p, _ := strings.Cut(marker, ":")
		p = strings.TrimSpace(p)
		verb, isFile := strings.CutSuffix(kind, " File")
		switch last := len(sections) - 1; {
		case isMarker && isFile && p != "":
			sections = append(sections, section{verb: verb, path: p})
		case last < 0:
		case isMarker && kind == "Move to":
			sections[last].moveTo = p
		case !isMarker:
			sections[last].lines = append(sections[last].lines, line)
		}
	}
	return sections
}

// sides returns a hunk's lines before and after the change.
func sides(hunk []string) (before, after []string) {
	for _, line := range hunk {
		text := line[min(1, len(line)):]
		if !strings.HasPrefix(line, "+") {
			before = append(before, text)
		}
		if !strings.HasPrefix(line, "-") {
			after = append(after, text)
		}
	}
	return before, after
}

// update applies hunks, each of which starts at a line with "@@".
func update(old string, hunks []string) (string, bool) {
	rest := strings.Split(strings.TrimSuffix(old, "\n"), "\n")
	var done, appended []string
	var f finder
	for len(hunks) > 0 {
		if anchor, ok := strings.CutPrefix(hunks[0], "@@"); ok {
			if at := f.find(rest, []string{anchor}); at >= 0 && strings.TrimSpace(anchor) != "" {
				done, rest = append(done, rest[:at+1]...), rest[at+1:]
			}
			hunks = hunks[1:]
			continue
		}
		end := slices.IndexFunc(hunks, func(line string) bool { return strings.HasPrefix(line, "@@") })
		if end < 0 {
			end = len(hunks)
		}
		before, after := sides(hunks[:end])
		hunks = hunks[end:]
		if len(before) == 0 {
			appended = append(appended, after...)
			continue
		}
		at := f.find(rest, before)
		if at < 0 {
			return "", false
		}
		done, rest = append(append(done, rest[:at]...), after...), rest[at+len(before):]
	}
	return strings.Join(slices.Concat(done, rest, appended), "\n") + "\n", true
}

// finder looks for hunks in a file. It gives up where many lines nearly fit, which takes quadratic time.
type finder struct{ compared int }

// find ignores white space around lines, as the tools do.
func (f *finder) find(lines, wanted []string) int {
	same := func(a, b string) bool {
		f.compared++
		return strings.TrimSpace(a) == strings.TrimSpace(b)
	}
	for i := 0; i+len(wanted) <= len(lines) && f.compared < limit.PatchLines; i++ {
		if slices.EqualFunc(lines[i:i+len(wanted)], wanted, same) {
			return i
		}
	}
	return -1
}
