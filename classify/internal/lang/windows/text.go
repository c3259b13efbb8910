package windows

import (
	"cmp"
	"regexp"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// mapTexts applies an operator to a value, or to each item of a list.
func (p *session) mapTexts(v value, change func(string) value) value {
	if v.kind != list {
		return change(p.string(v))
	}
	return listOf(mapItems(v.spread(), func(item value) value { return change(p.string(item)) }))
}

// transform changes a text. A hole counts as one character, so a secret's is kept or dropped with what is around it.
// The content of a file is read only if the result is needed.
func (p *session) transform(s string, change func(string) string) value {
	if !word.Blank(s) {
		p.Spend(len(s))
		return textOf(change(s))
	}
	return textOf(p.Lazy(func() (string, bool) {
		filled := p.Resolve(s)
		return change(filled), !word.Blank(filled)
	}, s))
}

func (p *session) replace(s, pattern, with string, exactCase bool) value {
	compiled := p.compile(pattern, exactCase)
	if compiled == nil {
		return textOf(p.Derive(s, with))
	}
	with = strings.ReplaceAll(regexp.MustCompile(`\$(\d+)`).ReplaceAllString(with, "$${$1}"), "$&", "${0}")
	return p.transform(s, func(s string) string {
		p.Spend(len(s) * (1 + len(with)))
		return compiled.ReplaceAllString(s, with)
	})
}

// split takes a limit of 0 for none.
func (p *session) split(s, pattern string, most int, exactCase bool) value {
	compiled := p.compile(pattern, exactCase)
	if s = p.resolveUnlessForeign(s); compiled == nil || word.Blank(s) || pattern == "" {
		return textOf(p.Derive(s))
	}
	if most <= 0 {
		most = -1
	}
	return listOf(textsOf(compiled.Split(s, most)))
}

// resolveUnlessForeign fills in a text, unless that would lose the mark of downloaded or decoded data.
func (p *session) resolveUnlessForeign(s string) string {
	if len(p.Foreign(s)) > 0 {
		return s
	}
	return p.Resolve(s)
}

// format is the operator -f. A part with a format of its own is unknown.
func (p *session) format(template string, arguments []value) value {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(template, "{")
		b.WriteString(strings.ReplaceAll(before, "}}", "}"))
		if !found {
			return textOf(b.String())
		}
		if rest, doubled := strings.CutPrefix(after, "{"); doubled {
			b.WriteByte('{')
			template = rest
			continue
		}
		var place string
		place, template, _ = strings.Cut(after, "}")
		digits := place[:len(place)-len(strings.TrimLeft(place, "0123456789"))]
		part := p.derived(arguments...)
		if at := word.Number(digits, len(arguments)); at < len(arguments) && digits == place {
			part = arguments[at]
		} else if at < len(arguments) {
			part = p.derived(arguments[at])
		}
		b.WriteString(p.join([]value{part}, ""))
	}
}

// textMethod evaluates a method of a string, and reports whether it knows the method.
func (p *session) textMethod(owner value, name string, arguments []value) (value, bool) {
	s, given := p.string(owner), p.strings(listOf(arguments).spread())
	first := value{}
	if len(arguments) > 0 {
		first = arguments[0]
	}
	// A second argument is a StringComparison, and most often the one that ignores case.
	test := func(holds func(a, b string) bool) value {
		return p.testText(owner, first, len(arguments) < 2, holds).value()
	}
	change := func(change func(string) string) value {
		if !word.Known(strings.Join(given, "")) {
			return textOf(p.Derive(append(given, s)...))
		}
		return p.transform(s, change)
	}
	trimmed := strings.Join(given, "")
	trimmed = cmp.Or(trimmed, " \t\r\n")
	switch name {
	case "startswith":
		return test(strings.HasPrefix), true
	case "endswith":
		return test(strings.HasSuffix), true
	case "contains":
		return test(strings.Contains), true
	case "equals":
		return test(func(a, b string) bool { return a == b }), true
	case "tolower", "tolowerinvariant":
		return change(strings.ToLower), true
	case "toupper", "toupperinvariant":
		return change(strings.ToUpper), true
	case "trim":
		return change(func(s string) string { return strings.Trim(s, trimmed) }), true
	case "trimend":
		return change(func(s string) string { return strings.TrimRight(s, trimmed) }), true
	case "trimstart":
		return change(func(s string) string { return strings.TrimLeft(s, trimmed) }), true
	case "replace":
		return change(func(s string) string {
			if len(given) < 2 || given[0] == "" {
				return word.Unknown
			}
			p.Spend(strings.Count(s, given[0]) * len(given[1]))
			return strings.ReplaceAll(s, given[0], given[1])
		}), true
	case "split":
		given = append(given, "", "")
		return p.split(s, regexp.QuoteMeta(given[0]), word.Number(given[1], 0), true), true
	case "substring":
		return p.substring(s, given), true
	case "indexof", "lastindexof":
		return p.indexOf(s, given, name == "lastindexof"), true
	}
	return value{}, false
}

func (p *session) substring(s string, bounds []string) value {
	// So few characters of a secret tell which one it is, and no more.
	const glimpse = 8
	runes := []rune(s)
	from, length := word.Number(append(bounds, "")[0], -1), -1
	if len(bounds) > 1 {
		length = word.Number(bounds[1], -1)
	} else if word.Known(s) {
		length = len(runes) - from
	}
	known := len([]rune(word.Prefix(s)))
	startsInKnown := from >= 0 && from <= known
	switch {
	case startsInKnown && length >= 0 && length <= known-from:
		return textOf(string(runes[from : from+length]))
	case from == 0 && length >= 0 && length <= glimpse:
		return textOf(p.DeriveHidden(s))
	}
	return textOf(p.Derive(s))
}

func (p *session) indexOf(s string, sought []string, last bool) value {
	oneKnown := len(sought) == 1 && word.Known(sought[0])
	if !oneKnown || last && !word.Known(s) {
		return unknown
	}
	at := strings.Index(word.Prefix(s), sought[0])
	if last {
		at = strings.LastIndex(s, sought[0])
	}
	if at >= 0 {
		return numberOf(len([]rune(s[:at])))
	} else if word.Known(s) {
		return numberOf(-1)
	}
	return unknown
}

// filtered returns what a program of the catalog makes of some items.
func (u *use) filtered(items []value, argv ...string) []value {
	fed := u.Feed(u.session.lines(items))
	return linesOf(fed.Capture(func(s *scene.Step) { s.Exec(argv...) }))
}
