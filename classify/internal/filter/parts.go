package filter

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Cut keeps some fields of each line, or some characters if there is no Delimiter.
type Cut struct {
	// List is as cut takes it: "1,3-5,7-".
	List, Delimiter           string
	Complement, OnlyDelimited bool
}

// Apply implements [Func].
func (c Cut) Apply(text string) (string, bool) {
	ranges, ok := parseRanges(c.List)
	if !ok {
		return "", false
	}
	var out []string
	for _, line := range splitLines(text) {
		parts, separators := c.split(line)
		if c.Delimiter != "" && len(parts) == 1 {
			if !c.OnlyDelimited {
				out = append(out, line)
			}
			continue
		}
		var kept []string
		for i, part := range parts {
			if slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= i+1 && i+1 <= r[1] }) == c.Complement {
				continue
			}
			if len(kept) > 0 && separators != nil {
				kept = append(kept, separators[i-1])
			}
			kept = append(kept, part)
		}
		out = append(out, strings.Join(kept, ""))
	}
	return joinLines(out), true
}

// split also returns the delimiters, since they may be marked.
func (c Cut) split(line string) (parts, separators []string) {
	if c.Delimiter == "" {
		return strings.Split(line, ""), nil
	}
	from := 0
	for i, r := range line {
		if string(plainRune(r)) == c.Delimiter {
			parts, separators = append(parts, line[from:i]), append(separators, string(r))
			from = min(i+len(string(r)), len(line))
		}
	}
	return append(parts, line[from:]), separators
}

func parseRanges(list string) (ranges [][2]int, ok bool) {
	for item := range strings.SplitSeq(list, ",") {
		from, to, spans := strings.Cut(item, "-")
		if !spans {
			to = from
		}
		first, firstOK := numberOr(from, 1)
		last, lastOK := numberOr(to, math.MaxInt)
		if !firstOK || !lastOK {
			return nil, false
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges, true
}

func numberOr(text string, otherwise int) (int, bool) {
	if text == "" {
		return otherwise, true
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// End keeps the start of the text as head does, or its end as tail does.
type End struct {
	// Count may have the sign that these programs give a meaning to.
	Count       string
	Tail, Bytes bool
}

// Apply implements [Func].
func (e End) Apply(text string) (string, bool) {
	n, err := strconv.Atoi(strings.TrimLeft(e.Count, "+-"))
	if err != nil {
		return "", false
	}
	parts := slices.Collect(strings.Lines(text))
	if e.Bytes {
		parts = strings.Split(text, "")
	}
	switch rest := max(len(parts)-n, 0); {
	case e.Tail && e.Count[0] == '+':
		parts = parts[min(max(n-1, 0), len(parts)):]
	case e.Tail:
		parts = parts[rest:]
	case e.Count[0] == '-':
		parts = parts[:rest]
	default:
		parts = parts[:len(parts)-rest]
	}
	return strings.Join(parts, ""), true
}

// Sort puts the lines in order.
func Sort(text string) (string, bool) {
	lines := splitLines(text)
	slices.Sort(lines)
	return joinLines(lines), true
}

// Same stands for the filters that print all of their input, in some layout.
func Same(text string) (string, bool) { return text, true }

// Reverse reverses each line.
func Reverse(text string) (string, bool) {
	return mapLines(text, func(line string) string {
		runes := []rune(line)
		slices.Reverse(runes)
		return string(runes)
	}), true
}

// Translate replaces or deletes characters, as tr does.
type Translate struct {
	From, To           string
	Delete, Complement bool
}

// Apply implements [Func].
func (t Translate) Apply(text string) (string, bool) {
	from, to := expandSet(t.From), expandSet(t.To)
	if from == nil || to == nil && !t.Delete {
		return "", false
	}
	return mapRunes(text, func(r rune) rune {
		i := slices.Index(from, r)
		switch {
		case i >= 0 == t.Complement:
			return r
		case t.Delete:
			return -1
		case i < 0 || i >= len(to):
			return to[len(to)-1]
		}
		return to[i]
	}), true
}

// expandSet returns nil for a set that is empty or goes beyond ASCII.
func expandSet(set string) []rune {
	const longest = 256
	set = strings.NewReplacer("[:lower:]", "a-z", "[:upper:]", "A-Z", "[:digit:]", "0-9", "[:alpha:]", "A-Za-z",
		"[:alnum:]", "0-9A-Za-z", "[:space:]", " \t\n\r", "[:blank:]", " \t", "[:print:]", " -~").Replace(set)
	if len(set) > longest || strings.ContainsFunc(set, func(r rune) bool { return r > '~' }) {
		return nil
	}
	var runes []rune
	for i := 0; i < len(set); i++ {
		switch {
		case set[i] == '\\' && i+1 < len(set):
			i++
			runes = append(runes, rune(escaped(set[i])))
		case set[i] == '-' && len(runes) > 0 && i+1 < len(set):
			i++
			for r := runes[len(runes)-1] + 1; r <= rune(set[i]); r++ {
				runes = append(runes, r)
			}
		default:
			runes = append(runes, rune(set[i]))
		}
	}
	return runes
}
