package catalog

import (
	"path"
	"strings"

	"guard/classify/internal/word"
)

// pathRules are the include and exclude patterns of a transfer. The first that fits decides.
type pathRules []pathRule

type pathRule struct {
	pattern                        string
	include, anchored, foldersOnly bool
}

func (r *pathRules) add(include bool, pattern string) {
	pattern = strings.TrimPrefix(strings.TrimPrefix(word.Plain(pattern), "./"), "**/")
	*r = append(*r, pathRule{
		pattern: word.Glob(strings.Trim(strings.TrimSuffix(pattern, "/***"), "/")),
		include: include, anchored: strings.HasPrefix(pattern, "/"), foldersOnly: strings.HasSuffix(pattern, "/"),
	})
}

func (r *pathRules) addLines(include bool, text string) {
	// Leaving out patterns errs on the side of seeing more files.
	const maxRules = 500
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && len(*r) < maxRules {
			r.add(include, strings.TrimPrefix(line, "- "))
		}
	}
}

// test returns the test of whether a relative path is left out, or nil if none is.
func (r pathRules) test() func(relative string) bool {
	if len(r) == 0 {
		return nil
	}
	return func(relative string) bool {
		for p := relative; p != "." && p != "/" && p != ""; p = path.Dir(p) {
			if r.excludes(p, p != relative || path.Ext(p) == "") {
				return true
			}
		}
		return false
	}
}

func (r pathRules) excludes(p string, mayBeFolder bool) bool {
	for _, rule := range r {
		if rule.include && rule.foldersOnly && !mayBeFolder {
			continue
		}
		if word.Match(rule.pattern, p) || !rule.anchored && word.Match(word.Star+"/"+rule.pattern, p) {
			return !rule.include
		}
	}
	return false
}
