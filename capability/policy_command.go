package capability

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/internal/args"
	"guard/internal/names"
	"guard/internal/slice"
)

// commandPattern is the command of a policy's rule.
type commandPattern struct {
	program string
	words   []string
}

// argument is an operand, or one flag.
type argument struct {
	flag string // without dashes; empty for an operand
	// text is the operand, or the value that "=" joins to the flag.
	text string
	// afterFlag marks an operand that may instead be the value of the flag before it.
	afterFlag bool
}

func newCommandPattern(text string) (*commandPattern, error) {
	words, err := shlex.Split(strings.ReplaceAll(text, "\u00a0", " ")) // Text from a web page has no-break spaces.
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("the command %q is incomplete; check its quotes", text)
	}
	if slices.ContainsFunc(words, func(w string) bool { return strings.HasSuffix(w, ";") || w != "" && strings.Trim(w, "|&<>") == "" }) {
		return nil, errors.New("a rule's command is one program and its arguments, without ; | & < or >; write one rule for each program")
	}
	program := strings.ToLower(path.Base(words[0]))
	return &commandPattern{program: program, words: words[1:]}, nil
}

// plainReading is the run as it reads with no knowledge of the program.
func plainReading(run *Run) Run {
	plain := Run{Program: run.Program, Args: run.Args}
	if names.In(run.Program, "find go java terraform tofu terragrunt packer vault openssl ffmpeg xcodebuild") {
		plain.Style = args.Whole
	}
	return plain
}

// arguments lists a run's flags and other words in order. A value that stands apart stays a word of its
// own, since a rule may name it without its flag.
func arguments(run Run) (list []argument) {
	run.Style |= args.Guessed
	parsed := run.Parsed()
	flags, afterFlag := parsed.Flags, false
	for i, word := range run.Args {
		isProse := afterFlag && names.In(run.Args[i-1], "-m -am --message --title --body --description --grep")
		for isProse && len(flags) > 0 && flags[0].At == i {
			flags = flags[1:]
		}
		endsFlags := parsed.AfterDashes != nil && i == len(run.Args)-len(parsed.AfterDashes)-1
		if !endsFlags && (len(flags) == 0 || flags[0].At != i) {
			list = append(list, argument{text: word, afterFlag: afterFlag})
		}
		for afterFlag = false; len(flags) > 0 && flags[0].At == i; flags = flags[1:] {
			list = append(list, argument{flag: strings.TrimLeft(flags[0].Name, "-")})
			if afterFlag = !flags[0].Attached && mayTakeValue(word); flags[0].Attached {
				list[len(list)-1].text = flags[0].Value
			}
		}
	}
	return list
}

func mayTakeValue(flag string) bool {
	const switches = "--verbose --quiet --silent --debug --force --yes --global --bare --paginate"
	return !names.In(flag, switches) && !strings.HasPrefix(flag, "--no-")
}

// withoutSubcommands lists programs for which a rule's first word may be any operand.
const withoutSubcommands = "make gmake just task rake gradle gradlew mvn mvnw ninja " +
	"rm rmdir mv cp ln cat touch tee chmod chown kill pkill killall"

// match reports whether the run is the pattern's command, and whether it has no operands besides.
// A loose match, for rules that tighten, also takes other operands in between and a flag's usual other name.
func (c *commandPattern) match(run *Run, home string, loose bool) (matched, exact bool) {
	if run == nil || !wildcard(c.program, run.Program) {
		return false, false
	}
	if matched, exact = c.matchAs(plainReading(run), home, loose); exact || run.Grammar == "" {
		return matched, exact
	}
	// The catalog knows a flag's other names, but not the flags of a command that the program wraps.
	byCatalog, exact := c.matchAs(*run, home, loose)
	return matched || byCatalog, exact
}

// matchAs reads the pattern as the run is read.
func (c *commandPattern) matchAs(run Run, home string, loose bool) (matched, exact bool) {
	wanted, given := c.arguments(run, home), arguments(run)
	if loose && run.Grammar != "" {
		wanted, given = withImplied(run.Program, wanted), withImplied(run.Program, given)
	}
	if hasFlag(given, "help") && !hasFlag(wanted, "help") {
		return false, false
	}
	for i := 0; i < len(wanted); i++ {
		if wanted[i].flag == "" {
			continue
		}
		var tookValue bool
		if given, matched, tookValue = takeFlag(given, wanted[i], valueAfter(wanted, i), loose); !matched {
			return false, false
		}
		if tookValue {
			wanted = slices.Delete(wanted, i+1, i+2)
		}
	}
	wanted, matched = operands(wanted), false
	for _, spelling := range scriptSpellings(run.Program, operands(given)) {
		if inOrder(wanted, spelling, loose, names.In(run.Program, withoutSubcommands)) {
			matched, exact = true, exact || len(wanted) == len(spelling)
		}
	}
	return matched, exact
}

// arguments returns the pattern's arguments as a shell would pass them to the run's program.
func (c *commandPattern) arguments(run Run, home string) []argument {
	run.Args = c.words
	list := arguments(run)
	for i, a := range list {
		if first, _, _ := strings.Cut(a.text, "/"); names.In(first, "~ $HOME ${HOME}") {
			list[i].text = home + a.text[len(first):]
		}
	}
	return list
}

func hasFlag(args []argument, name string) bool {
	return slices.ContainsFunc(args, func(a argument) bool { return a.flag == name })
}

func operands(args []argument) []argument {
	return slices.DeleteFunc(args, func(a argument) bool { return a.flag != "" })
}

// valueAfter returns the operand that may be the value of the flag at i, or "".
func valueAfter(args []argument, i int) string {
	if next := slice.At(args, i+1); next.afterFlag {
		return next.text
	}
	return ""
}

// takeFlag looks for a rule's flag among the given arguments. If the flag has the same value there,
// that value is no operand, and is taken out. next is the word after the flag in the rule.
func takeFlag(given []argument, want argument, next string, loose bool) (rest []argument, found, tookNext bool) {
	wantValue := want.text + next // at most one of them is set
	for i, a := range given {
		if a.flag != want.flag && (!loose || shortName(a.flag) != shortName(want.flag)) {
			continue
		}
		switch separate := valueAfter(given, i); {
		case wantValue != "" && a.text != "" && wildcard(wantValue, a.text):
			return given, true, next != ""
		case wantValue != "" && separate != "" && wildcard(wantValue, separate):
			return slices.Delete(given, i+1, i+2), true, next != ""
		case want.text == "":
			found = true
		}
	}
	return given, found, false
}

// shortName gives the letter that nearly every program has for a flag.
func shortName(flag string) string {
	switch flag {
	case "force", "recursive", "all", "yes", "namespace", "global":
		return flag[:1]
	case "R":
		return "r"
	}
	return flag
}

// inOrder finds the wanted operands among the given ones. What may be a flag's value can always be
// passed over. Other operands cannot before the first word, lest "git push" match "git stash push".
func inOrder(wanted, given []argument, loose, noSubcommand bool) bool {
	begun, strayed := noSubcommand, false
	for _, a := range given {
		likelyValue := strayed && a.afterFlag && !noSubcommand
		switch {
		case len(wanted) == 0:
		case sameOperand(wanted[0].text, a.text) && !likelyValue:
			wanted, begun = wanted[1:], true
		case a.afterFlag:
		case loose && (begun || strings.ContainsAny(wanted[0].text, "/.*")):
			strayed = true
		default:
			return false
		}
	}
	return len(wanted) == 0
}

func sameOperand(pattern, word string) bool {
	return wildcard(pattern, word) || word != "" && wildcard(path.Clean(pattern), path.Clean(word))
}

// wildcard matches text against a pattern in which * stands for anything, slashes included.
func wildcard(pattern, text string) bool {
	head, rest, found := strings.Cut(pattern, "*")
	if !found {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, head)
	parts := strings.Split(rest, "*")
	for _, part := range parts[:len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}
