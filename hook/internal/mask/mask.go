// Package mask finds secrets in what a call returned, hides them, and keeps the masks from being written back.
package mask

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"guard/classify"
	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/scan"
	"guard/internal/secrets"
)

// mark begins every mask. A mask has no space or quote, so that the text around it still parses.
const mark = "[masked-by-guard"

// Secret is one value that a text gives away.
type Secret struct {
	Value string
	// Name goes into the mask. Source is the env file, from the project's top, and is empty for any other secret.
	Name, Source string
	// Words names the secret to a person.
	Words string
}

// Hit is one place where a secret stands.
type Hit struct {
	*Secret
	start, end int
}

// Finder knows the secrets of one project.
type Finder struct {
	session *classify.Session
	values  func() []*Secret
}

// NewFinder reads nothing until a text needs it. dir is the call's.
func NewFinder(session *classify.Session, dir string) *Finder {
	return &Finder{session, sync.OnceValue(func() (values []*Secret) {
		for _, v := range session.EnvValues(dir) {
			known := slices.ContainsFunc(values, func(s *Secret) bool { return s.Value == v.Value })
			if !known && recognisable(v.Value) && len(values) < limit.MaskedValues {
				source, _ := fspath.Below(v.File, session.Project())
				name := cmp.Or(v.Name, "value")
				values = append(values, &Secret{Value: v.Value, Name: name, Source: source, Words: name + " in " + source})
			}
		}
		return values
	})}
}

// Shortest is the length below which no value is sought.
const Shortest = 6

// recognisable leaves out the values that would turn up by chance.
func recognisable(value string) bool {
	const shortestPlain = 8
	mixed := strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789.") != ""
	return len(value) >= shortestPlain || len(value) >= Shortest && mixed
}

// Find lists the secrets in a text, in order. Hits may overlap.
func (f *Finder) Find(text string) (hits []Hit) {
	if len(text) < Shortest {
		return nil
	}
	for _, s := range f.values() {
		for at := 0; ; at += len(s.Value) {
			n := strings.Index(text[at:], s.Value)
			if at += n; n < 0 {
				break
			}
			if standsAlone(text, at, at+len(s.Value)) {
				hits = append(hits, Hit{s, at, at + len(s.Value)})
			}
		}
	}
	for _, found := range secrets.Find(text) {
		s := &Secret{Value: text[found.Start:found.End], Name: "private-key", Words: "a private key"}
		if found.Prefix != "" {
			s.Name, s.Words = "token", "a token that begins with "+found.Prefix
		}
		if i := slices.IndexFunc(f.values(), func(v *Secret) bool { return strings.Contains(v.Value, s.Value) }); i >= 0 {
			s = f.values()[i]
		}
		hits = append(hits, Hit{s, found.Start, found.End})
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return hits
}

// standsAlone keeps a value that is a plain word from being found inside other words.
func standsAlone(text string, start, end int) bool {
	const unmistakable = 16
	letter := func(i int) bool { return i >= 0 && i < len(text) && scan.Letter(text[i]) }
	plain := end-start < unmistakable && !strings.ContainsAny(text[start:end], "0123456789")
	return !plain || !letter(start-1) && !letter(end)
}

// Hide puts a mask over each hit. Lines keep their numbers.
func Hide(text string, hits []Hit) string {
	var masked strings.Builder
	done := 0
	for _, h := range hits {
		if h.start >= done {
			masked.WriteString(text[done:h.start] + mark + ":" + h.Name + "]")
			done = h.start
		}
		if h.end > done {
			masked.WriteString(strings.Repeat("\n", strings.Count(text[done:h.end], "\n")))
			done = h.end
		}
	}
	return masked.String() + text[done:]
}

// Probe is the part of a secret by which it is recognised elsewhere: of a key, its longest run without a break.
func (s *Secret) Probe() (longest string) {
	if s.Source != "" && !strings.Contains(s.Value, "\n") {
		return s.Value
	}
	breaks := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\:"'`, r) }
	for run := range strings.FieldsFuncSeq(s.Value, breaks) {
		// The first line of one key is much like another's.
		if len(run) >= len(longest) {
			longest = run
		}
	}
	return longest
}
