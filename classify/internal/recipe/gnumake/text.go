package gnumake

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/slice"
	"guard/internal/world"
)

// arity counts the arguments of a function on text. It is 0 for any other name.
func arity(name string) int {
	switch {
	case word.In(name, "subst patsubst"):
		return 3
	case word.In(name, "findstring filter filter-out word addprefix addsuffix"):
		return 2
	case word.In(name, "strip sort words firstword lastword dir notdir suffix basename wildcard abspath realpath"):
		return 1
	}
	return 0
}

func (m *makefile) onText(name string, arguments []string) string {
	return m.eachVariant(arguments, func(arguments []string) string {
		first, last := arguments[0], arguments[len(arguments)-1]
		words := strings.Fields(last)
		// These could make a word far longer, or look at each pair of words.
		if word.In(name, "subst patsubst addprefix addsuffix") {
			m.step.Spend(len(words) * len(arguments[len(arguments)-2]))
		} else if len(arguments) == 2 {
			m.step.Spend(len(words) * len(first) / referenceCost)
		}
		switch known := word.Known(first + last); {
		case name == "subst":
			return m.subst(first, arguments[1], last)
		case name == "wildcard":
			return strings.Join(m.files(words, false), " ")
		case !known && word.In(name, "findstring filter words word"):
			return m.step.Derive(arguments...)
		case word.In(name, "findstring words word firstword lastword sort"):
			return onList(name, first, last, words)
		}
		words = slice.Map(words, func(w string) string { return m.onWord(name, arguments, w) })
		return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	})
}

func (m *makefile) subst(from, to, text string) string {
	if from == "" {
		return text + to
	}
	m.step.Spend(strings.Count(text, from) * len(to))
	// What a hole stands for may be changed too.
	return strings.ReplaceAll(word.Fill(text, func(n int) string { return m.step.Derive(word.Hole(n)) }), from, to)
}

func onList(name, first, text string, words []string) string {
	n, _ := strconv.Atoi(strings.TrimSpace(first))
	switch name {
	case "findstring":
		if strings.Contains(text, first) {
			return first
		}
		return ""
	case "words":
		return strconv.Itoa(len(words))
	case "sort":
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), " ")
	case "firstword":
		n = 1
	case "lastword":
		n = len(words)
	}
	return slice.At(words, n-1)
}

func (m *makefile) onWord(name string, arguments []string, w string) string {
	first := strings.TrimSpace(arguments[0])
	switch name {
	case "strip":
		return w
	case "addprefix":
		return arguments[0] + w
	case "filter", "filter-out":
		if fits := fitsAny(first, w); fits == (name == "filter") && word.Known(first) && !m.step.Selects(w) {
			return w
		} else if !word.Known(first + w) {
			return m.step.Derive(w)
		}
		return ""
	case "abspath", "realpath":
		return m.step.Path(w)
	}
	if word.Blank(w) {
		w = m.step.Derive(w)
	}
	switch name {
	case "addsuffix":
		return w + first
	case "patsubst":
		return replaceStem(first, strings.TrimSpace(arguments[1]), w)
	}
	return partOfName(name, w)
}

func partOfName(name, w string) string {
	dir, file := path.Split(w)
	switch {
	case word.Blank(w), name == "dir" && dir == "" && !word.Known(w):
		return word.Unknown
	case name == "dir" && dir == "":
		return "./"
	case name == "dir":
		return dir
	case name == "notdir":
		return file
	case name == "suffix":
		return path.Ext(w)
	}
	return strings.TrimSuffix(w, path.Ext(w))
}

func fitsAny(patterns, w string) bool {
	return slice.Any(strings.FieldsSeq(patterns), func(pattern string) bool {
		_, fits := stemOf(pattern, w)
		return fits
	})
}

// stemOf returns what the percent sign of a pattern stands for.
func stemOf(pattern, w string) (string, bool) {
	prefix, suffix, open := strings.Cut(pattern, "%")
	rest, starts := strings.CutPrefix(w, prefix)
	if stem, ends := strings.CutSuffix(rest, suffix); open && starts && ends {
		return stem, true
	}
	return "", w == pattern
}

// replaceStem takes an unknown word to fit, since that is what the makefile expects.
func replaceStem(pattern, replacement, w string) string {
	stem, fits := stemOf(pattern, w)
	if !fits && word.Known(pattern+w) {
		return w
	}
	if !fits {
		stem = word.Unknown
	}
	return strings.Replace(replacement, "%", stem, 1)
}

// files expands patterns. A plain name that does not exist is kept only if asked for.
func (m *makefile) files(patterns []string, keepMissing bool) []string {
	var files []string
	here, _ := m.step.LocalPath(".")
	for _, pattern := range patterns {
		m.step.Spend(referenceCost * referenceCost)
		pattern = word.Glob(m.step.Tilde(pattern))
		if !word.HasWildcard(pattern) || !word.Known(pattern) {
			if keepMissing || m.step.Kind(pattern) != world.Missing {
				files = append(files, pattern)
			}
			continue
		}
		for _, file := range m.step.Matches(pattern) {
			if !path.IsAbs(pattern) {
				file = strings.TrimPrefix(file, here+"/")
			}
			files = append(files, file)
		}
	}
	return files
}
