package patch

import (
	"strings"

	"guard/classify/internal/scene"
	"guard/internal/scan"
)

// Unified performs a unified diff, dropping strip leading folders from its paths. It reports
// whether the diff names any file.
func Unified(s *scene.Step, diff string, strip int) bool {
	lines := strings.Split(strings.ReplaceAll(diff, "\r\n", "\n"), "\n")
	startsFile := func(i int) bool {
		return i+1 < len(lines) && strings.HasPrefix(lines[i], "--- ") && strings.HasPrefix(lines[i+1], "+++ ")
	}
	inHunk := func(line string) bool { return line != "" && scan.In(line[0], "@ +-") }
	found := false
	for i := 0; i < len(lines); i++ {
		if !startsFile(i) {
			continue
		}
		from, to := headerPath(lines[i], strip), headerPath(lines[i+1], strip)
		end := i + 2
		for end < len(lines) && !startsFile(end) && inHunk(lines[end]) {
			end++
		}
		if hunks := lines[i+2 : end]; to == "/dev/null" {
			s.Delete(from, false)
		} else {
			s.EditPart(to, func(old string) (string, bool) { return update(old, hunks) })
		}
		found, i = true, end-1
	}
	return found
}

func headerPath(line string, strip int) string {
	p, _, _ := strings.Cut(line[len("--- "):], "\t")
	if p = strings.Trim(p, `" `); p == "/dev/null" {
		return p
	}
	parts := strings.SplitN(p, "/", max(strip, 0)+1)
	return parts[len(parts)-1]
}
