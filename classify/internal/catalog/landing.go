package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/classify/internal/landing"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

// place says where the commands of some programs land, and which of them change nothing there.
type place struct {
	names string
	tool  *landing.Tool
	// reads are the commands that only look, or set the tool itself up. Any other is a change.
	reads phrases
	// verbs lets the shared grammar of nouns and verbs find more that read, and what they act on.
	verbs bool
	// develops are the migrations that are meant for a developer's own database, and edits the changes to chosen rows.
	develops, edits phrases
	// unprotects take away a means of recovery, in words that no flag gives away.
	unprotects phrases
	// brings are the commands that print what other people wrote.
	brings   phrases
	switches []switching
	// loads names the flags that give env files to the command that the program runs, and then the files that it loads
	// without them. A question mark stands for a store of secrets.
	loads string
}

// switching is a command that changes one of the tool's current settings.
type switching struct {
	phrases phrases
	setting string
	// to holds terms for the value, among which the operands are those after the phrase, or else a default after "=".
	to, prefix string
}

// visit is one run of a program that has a place.
type visit struct {
	*place
	// leaf is the innermost subcommand, and words are those of the whole command.
	leaf  *command
	words []commandWord
	line  []string
	// told is set if the action tells all that the command changes.
	told bool
}

// newVisit returns nil for a program without a place.
func newVisit(name string, entry *program, line []string) *visit {
	for i := range places {
		if word.In(name, places[i].names) {
			return &visit{place: &places[i], line: line}
		}
	}
	if _, isService := entry.does.(nounVerb); isService {
		return &visit{place: &anyService, line: line}
	}
	return nil
}

// step returns the step that knows where the command lands, or else the given one.
func (v *visit) step(otherwise *scene.Step) *scene.Step {
	if v == nil || v.leaf == nil {
		return otherwise
	}
	return v.leaf.Step
}

// arrive gives the command its place before its action is applied.
func (v *visit) arrive(c *command, does action) {
	if v == nil {
		return
	}
	switch does.(type) {
	case sqlClient, hostedSQL, remoteRun, machineCopy, bucketCopy, wraps, sameAs:
		v.told = true
	}
	if v.leaf == c {
		return
	}
	v.leaf, v.words = c, nil
	for name := range strings.FieldsFuncSeq(c.path, func(r rune) bool { return r == ' ' || r == ':' }) {
		v.words = append(v.words, commandWord{text: name, at: -1})
	}
	v.words = append(v.words, c.commandWords(c.BeforeDashes())...)
	const maxWords = 64
	v.words = v.words[:min(len(v.words), maxWords)]
	if v.loads != "" {
		c.Step = landing.Loading(c.Step, v.envFiles()...)
	}
	if v.tool != nil {
		c.Step = v.tool.At(v.call(c.Operands))
	}
	if v.verbs {
		c.Step = c.At(v.withResource)
	}
}

func (v *visit) call(operands []string) landing.Call {
	return landing.Call{Step: v.leaf.Step, Program: v.leaf.name, Flag: v.flag, Operands: operands}
}

// flag also finds the value of a flag that the entry does not list.
func (v *visit) flag(name string) (value string, given bool) {
	if len(v.leaf.Flags) == 0 {
		return "", false
	}
	if listed := args.Parse(v.leaf.grammar, v.leaf.style, []string{name}).Flags; len(listed) == 1 && listed[0].Typed == name {
		name = listed[0].Name
	}
	for _, f := range slices.Backward(v.leaf.Flags) {
		if f.Name != name {
			continue
		}
		next := slices.Index(v.line, f.Typed) + 1
		followed := 0 < next && next < len(v.line)
		if f.Value == "" && followed && !strings.HasPrefix(v.line[next], "-") {
			return v.line[next], true
		}
		return f.Value, true
	}
	return "", false
}

func (v *visit) value(flag string) string {
	value, _ := v.flag(flag)
	return value
}

func (v *visit) envFiles() (files []string) {
	var defaults []string
	for term := range strings.FieldsSeq(v.loads) {
		if value := v.value(term); term[0] != '-' {
			defaults = append(defaults, strings.ReplaceAll(term, "?", word.Unknown))
		} else if value != "" && !strings.Contains(value, "=") {
			files = append(files, v.leaf.Values(term)...)
			files = append(files, value)
		}
	}
	if stage := v.value("-c"); v.leaf.name == "dotenv" && stage != "" {
		defaults = append([]string{".env." + stage + ".local", ".env.local", ".env." + stage}, defaults...)
	}
	return slice.Or(files, defaults...)
}

func (v *visit) fits(list phrases) bool {
	_, ok := list.match(v.leaf, v.words)
	return ok
}

// leave reports what the command changes besides what its action has told. first is the index of its first effect.
func (v *visit) leave(first int) {
	c := v.leaf
	if c == nil {
		return
	}
	if c.dryRun += " " + commonDryRuns; c.doesNothing() || asksForHelp(v.line) {
		return
	}
	if v.noteSwitch(); v.fits(v.brings) {
		c.Print(c.StrangersText(v.named().Label))
	}
	if v.verbs || v.tool == &landing.Kubernetes {
		v.weighRecovery(first)
	}
	if v.told || c.LandedSince(first) {
		return
	}
	switch {
	case v.fits(v.develops):
		v.named().Risk(v.subject(), "run a migration that is meant for development")
	case v.fits(v.edits):
		v.named().Risk(v.subject(), "change or delete rows")
	case v.scalesToZero():
		v.named().Risk(v.subject(), "scale to zero")
	case c.Production != nil && !v.onlyReads():
		v.named().Change(v.subject(), "make a change")
	}
}

func (v *visit) verb() verb {
	tool := nounVerb{noOperands: v.leaf.name == "az"}
	if word.In(v.leaf.name, "aws gcloud") {
		tool.groups = "run deploy logs events connect"
	}
	return tool.findVerb(v.words)
}

// named returns the step, labelled with the words up to the verb.
func (v *visit) named() *scene.Step {
	label, last := v.leaf.name, v.verb().at
	for i, w := range v.words {
		if isName := w.certain() && plainWord(w.text); isName && i <= max(last, strings.Count(v.leaf.path, " ")-1, 0) {
			label += " " + w.text
		}
	}
	return v.leaf.As(label)
}

func plainWord(text string) bool {
	return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_.-") == ""
}

// subject tells one change from another, for a grant.
func (v *visit) subject() string {
	words := slice.Filter(v.words, func(w commandWord) bool { return plainWord(w.text) })
	return strings.TrimSpace(v.leaf.name + " " + resourceNames(words))
}

// names returns the words that cannot be the values of flags.
func (v *visit) names() []commandWord { return slice.Filter(v.words, commandWord.certain) }

func (v *visit) noteSwitch() {
	for _, row := range v.switches {
		name, fits := row.phrases.match(v.leaf, v.words)
		if !fits {
			continue
		}
		var operands []string
		for _, w := range v.names() {
			if !slices.Contains(name, w) && w.at >= 0 {
				operands = append(operands, v.leaf.argv[w.at])
			}
		}
		terms, fallback, _ := strings.Cut(row.to, "=")
		call := v.call(operands)
		if value := cmp.Or(call.Find(terms), fallback); value != "" {
			landing.Switch(v.leaf.Step, row.setting, row.prefix+value)
		}
	}
}
