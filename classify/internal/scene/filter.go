package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/filter"
	"guard/classify/internal/secret"
	"guard/classify/internal/word"
	"guard/internal/limit"
)

// Filter is a program that makes text from text.
type Filter struct {
	Apply filter.Func
	// Patterns holds the program's patterns or script, which tell what it looks for in unseen text.
	Patterns string
	// Selective is set if it treats lines differently by their place or content.
	Selective bool
}

// Filter returns what a filter prints. It is applied at once only if the data shows a secret,
// and then the output keeps just the secrets that get through.
func (s *Values) Filter(data string, f Filter) string {
	if !f.Selective && s.IsEveryProcess(data) && !s.Shows(data) {
		return data
	}
	if !s.Shows(data) {
		return s.Lazy(func() (string, bool) {
			if text := s.Resolve(data); word.Known(text) && len(text) <= limit.FilterBytes {
				return f.Apply(word.Plain(text))
			}
			return "", false
		}, data)
	}
	out, exact := s.sift(data, f, "")
	if exact {
		return out
	}
	d := s.inherit([]string{data})
	d.shown = union(slices.DeleteFunc(d.shown, capability.Origin.Secret), s.origins(false, out))
	d.sample = func(patterns string) string {
		out, _ := s.sift(data, f, patterns)
		return out
	}
	return s.hole(d)
}

// Shows reports whether printing the data would show a secret.
func (s *Values) Shows(data string) bool {
	for n := range word.Holes(data) {
		if slices.ContainsFunc(s.data[n].shown, capability.Origin.Secret) {
			return true
		}
	}
	return false
}

// sift also reports whether the output is the real one, not that for a sample or a stand-in.
func (s *Values) sift(data string, f Filter, laterPatterns string) (string, bool) {
	s.Tick()
	x := sieve{Values: s, patterns: f.Patterns + " " + laterPatterns, selective: f.Selective, guessed: len(s.Foreign(data)) > 0}
	text := x.expose(data)
	s.Spend(len(text))
	if !x.blind {
		if out, ok := f.Apply(text); ok {
			return x.cover(out), !x.guessed
		}
	}
	return s.Derive(data), true
}

// sieve spells secrets out as marked text for a filter, and turns those that get through back into holes.
type sieve struct {
	*Values
	patterns  string
	selective bool
	// values holds the secrets, each at the number of its mark.
	values []markedValue
	// guessed is set if a part of the text is made up, and blind if nothing useful can be.
	guessed, blind bool
}

type markedValue struct{ hole, text string }

const (
	// madeUpValue is unlikely to match a pattern by chance.
	madeUpValue = "z9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Qz9Q"
	// madeUpOutput has a secret in each field, however it is cut.
	madeUpOutput = madeUpValue + " " + madeUpValue + `="` + madeUpValue + ":\t" + madeUpValue + `",` + madeUpValue + "." + madeUpValue +
		" " + madeUpValue + " " + madeUpValue + " " + madeUpValue
)

func (x *sieve) expose(data string) string {
	return word.Fill(data, func(n int) string {
		d, hole := x.data[n], word.Hole(n)
		shows := x.Shows(hole)
		if shows && d.sample != nil {
			x.guessed = true
			return x.expose(d.sample(x.patterns))
		}
		if d.text != nil && (shows || d.file.path != "") {
			if text, ok := d.text(); ok && shows && !x.Shows(text) {
				return x.mark(hole, text)
			} else if ok {
				return x.expose(text)
			}
		}
		if x.guessed = true; !shows {
			return hole
		}
		return x.standIn(hole, d)
	})
}

// standIn makes up the text of a variable or of a command's output, which may be a list of NAME=value lines.
func (x *sieve) standIn(hole string, d datum) string {
	x.blind = x.blind || x.selective || len(x.Origins(hole, capability.SecretFile, capability.Environment)) > 0
	if d.name != "" {
		return x.mark(hole, madeUpOutput)
	}
	return "NAME=" + x.mark(hole, madeUpOutput)
}

func (x *sieve) mark(hole, text string) string {
	if len(x.values) == filter.Marks {
		last := &x.values[filter.Marks-1]
		last.hole, last.text = x.Derive(last.hole, hole), ""
	} else {
		x.values = append(x.values, markedValue{hole, text})
	}
	return filter.Mark(len(x.values)-1, text)
}

func (x *sieve) cover(out string) string {
	shown := make([]int, filter.Marks)
	for _, r := range out {
		if mark := filter.MarkOf(r); mark >= 0 {
			shown[mark]++
		}
	}
	var b strings.Builder
	for out != "" {
		start := strings.IndexFunc(out, func(r rune) bool { mark := filter.MarkOf(r); return mark >= 0 && mark < len(x.values) })
		if start < 0 {
			break
		}
		mark, run := markedRun(out[start:])
		b.WriteString(out[:start] + x.part(x.values[mark], filter.Unmark(run), shown[mark]))
		out = out[start+len(run):]
	}
	return b.String() + out
}

// markedRun returns the runes at the start of the text that have the same mark.
func markedRun(text string) (mark int, run string) {
	for i, r := range text {
		if i == 0 {
			mark = filter.MarkOf(r)
		} else if filter.MarkOf(r) != mark {
			return mark, text[:i]
		}
	}
	return mark, text
}

// part returns the hole for a piece of a value, of which the output has so many characters in all.
func (x *sieve) part(value markedValue, piece string, shown int) string {
	const glimpse = 10
	switch {
	case piece == value.text:
		return value.hole
	case shown <= min(glimpse, len(value.text)/3):
		return x.DeriveHidden(value.hole)
	}
	return x.Lazy(func() (string, bool) { return piece, true }, value.hole)
}

// sampleOf makes up the secret lines of an environment or an env file that cannot be seen.
func (s *Values) sampleOf(origin capability.Origin) func(patterns string) string {
	return func(patterns string) string {
		value := func(name string) string {
			own := origin
			own.Keys = name
			return s.hole(datum{shown: []capability.Origin{own}, text: func() (string, bool) { return "sk-" + madeUpValue, true }})
		}
		var b strings.Builder
		for _, name := range secret.LikelyNames(patterns) {
			b.WriteString(name + "=" + value(name) + "\n")
		}
		if origin.Kind == capability.SecretFile {
			b.WriteString("DATABASE_URL=sql://u:" + value("DATABASE_URL") + "@h\n")
		}
		return b.String()
	}
}
