package scene

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// Origins that only the scene and the front ends care about.
const (
	// Socket marks data from a raw, two-way connection.
	Socket capability.OriginKind = "socket"
	// Prompt marks the output of a shell that runs whatever it is fed.
	Prompt capability.OriginKind = "prompt"
	// Committed marks the committed version of the file in Source.
	Committed capability.OriginKind = "committed"
	// toolSetup marks the shell code that an installed tool prints to set itself up.
	toolSetup capability.OriginKind = "tool-setup"
	// Stored marks data that was read from the file in Source.
	Stored capability.OriginKind = "stored"
)

// Values knows what each hole in a text stands for.
type Values struct {
	Budget
	data []datum
	// named holds the hole of each variable.
	named map[string]string
}

// datum is what a hole stands for.
type datum struct {
	name string
	// shown origins count when the data is printed; hidden ones only when it is sent or run.
	shown, hidden []capability.Origin
	text          func() (string, bool)
	sample        func(patterns string) string // what unseen text is taken to be, for filters that look for the patterns
	options       []string
	selection     *Selection
	// listing holds the paths that the data may name. It counts only if they are deleted.
	listing *Selection
	// file is set if the data is the whole content of one.
	file location
	// files lists those of this machine that the data is made from, for reading them in another way.
	files []string
	// everyProcess marks a list of all processes. What is derived from it may be any part, so it is not passed on.
	everyProcess bool
}

func (s *Values) hole(d datum) string {
	if len(s.data) > word.MaxHole {
		last := &s.data[word.MaxHole]
		*last = datum{shown: union(last.shown, d.shown), hidden: union(last.hidden, d.hidden)}
		return word.Hole(word.MaxHole)
	}
	s.data = append(s.data, d)
	return word.Hole(len(s.data) - 1)
}

func union(a, b []capability.Origin) []capability.Origin {
	return slice.AppendNew(slices.Clip(a), b...)
}

func (d *datum) hasOrigins() bool { return d.shown != nil || d.hidden != nil }

// Data returns unknown data with the given origins.
func (s *Values) Data(origins ...capability.Origin) string { return s.hole(datum{shown: origins}) }

// SecretOutput returns the output of a command that prints a secret.
func (s *Step) SecretOutput() string {
	return s.Data(capability.Origin{Kind: capability.SecretValue, Source: s.Label})
}

func (s *Values) inherit(inputs []string) datum {
	var d datum
	for _, input := range inputs {
		for n := range word.Holes(input) {
			d.shown, d.hidden = union(d.shown, s.data[n].shown), union(d.hidden, s.data[n].hidden)
			d.listing = cmp.Or(d.listing, s.data[n].listing)
			if from := s.data[n].files; d.files == nil {
				d.files = slices.Clip(from)
			} else if len(from) > 0 && !slices.Contains(d.files, from[0]) {
				d.files = append(d.files, from...)
			}
		}
	}
	return d
}

// Derive returns unknown data that is made from the inputs and gives them away, as an encoding does.
func (s *Values) Derive(inputs ...string) string {
	d := s.inherit(inputs)
	if !d.hasOrigins() && d.listing == nil && d.files == nil {
		return word.Unknown
	}
	return s.hole(d)
}

// DeriveHidden is like Derive for data that may carry the inputs, but does not show them when printed.
func (s *Values) DeriveHidden(inputs ...string) string {
	d := s.inherit(inputs)
	if !d.hasOrigins() {
		return word.Unknown
	}
	return s.hole(datum{hidden: union(d.hidden, d.shown)})
}

// Lazy is like Derive for data whose text can be worked out, should anything need it.
func (s *Values) Lazy(text func() (string, bool), inputs ...string) string {
	d := s.inherit(inputs)
	// Not sync.OnceValues, which would repeat a script's passing of a limit to all who ask later.
	var filled string
	var ok, done bool
	d.text = func() (string, bool) {
		if !done {
			filled, ok = text()
			done = true
		}
		return filled, ok
	}
	return s.hole(d)
}

// Amend applies a change to the text that a final hole will be filled with.
func (s *Values) Amend(text string, change func(string) string) string {
	return s.replaceLast(text, func(d *datum) bool {
		original := d.text
		d.text = func() (string, bool) {
			filled, ok := original()
			return change(filled), ok
		}
		return original != nil
	})
}

// AsToolSetup marks output that is one hole as what a tool prints to set itself up, which is fine to eval.
func (s *Values) AsToolSetup(text string) string {
	if !word.Blank(text) {
		return text
	}
	return s.replaceLast(text, func(d *datum) bool {
		d.hidden = union(d.hidden, []capability.Origin{{Kind: toolSetup}})
		return true
	})
}

func (s *Values) replaceLast(text string, change func(*datum) bool) string {
	start := max(0, len(text)-len(word.Unknown))
	for n := range word.Holes(text[start:]) {
		if d := s.data[n]; change(&d) {
			return text[:start] + s.hole(d)
		}
	}
	return text
}

// OneOf returns data that is one of the options.
func (s *Values) OneOf(options ...string) string {
	if len(options) == 1 {
		return options[0]
	}
	d := s.inherit(options)
	d.options = options
	return s.hole(d)
}

// Options undoes OneOf for the first such part of the text.
func (s *Values) Options(text string) []string {
	const copiesPerUnit = 8 // Copying a byte is cheaper than producing one.
	for n := range word.Holes(text) {
		if options := s.data[n].options; options != nil {
			s.Spend(len(text) * len(options) / copiesPerUnit)
			return slice.Map(options, func(option string) string {
				return strings.ReplaceAll(text, word.Hole(n), option)
			})
		}
	}
	return []string{text}
}

func (s *Values) origins(hidden bool, inputs ...string) []capability.Origin {
	d := s.inherit(inputs)
	if hidden {
		return union(d.shown, d.hidden)
	}
	return d.shown
}

// Origins returns the origins of the given kinds in the data.
func (s *Values) Origins(data string, kinds ...capability.OriginKind) []capability.Origin {
	return slices.DeleteFunc(s.origins(true, data), func(o capability.Origin) bool { return !slices.Contains(kinds, o.Kind) })
}

func (s *Values) comesFrom(data string, kind capability.OriginKind, source string) bool {
	return slices.ContainsFunc(s.Origins(data, kind), func(o capability.Origin) bool { return o.Source == source })
}

// Secrets returns the secret origins in the data.
func (s *Values) Secrets(data string) []capability.Origin {
	return s.Origins(data, capability.SecretFile, capability.SecretValue, capability.Environment)
}

// Foreign returns the downloaded and decoded origins in the data.
func (s *Values) Foreign(data string) []capability.Origin {
	return s.Origins(data, capability.Network, capability.Decoded)
}

// Resolve fills in the holes whose text can be worked out. Secret values stay holes, and the
// other origins of the filled ones are dropped, so keep the argument if they matter.
func (s *Values) Resolve(text string) string { return s.fill(text, false) }

// Reveal is Resolve with secret values filled in too. Use the result only to test it, never as data.
func (s *Values) Reveal(text string) string { return s.fill(text, true) }

func (s *Values) fill(text string, secrets bool) string {
	return word.Fill(text, func(n int) string {
		d, hole := s.data[n], word.Hole(n)
		if d.text == nil {
			return hole
		}
		filled, ok := d.text()
		wouldExpose := !secrets && len(s.Secrets(hole)) > 0 && len(s.Secrets(filled)) == 0
		if !ok || wouldExpose {
			return hole
		}
		s.Spend(len(filled))
		return s.fill(filled, secrets)
	})
}

// Display spells text for people: a hole reads "$NAME" or "…".
func (s *Values) Display(text string) string {
	return word.Plain(word.Fill(text, func(n int) string {
		if name := s.data[n].name; name != "" {
			return "$" + name
		}
		return "…"
	}))
}
