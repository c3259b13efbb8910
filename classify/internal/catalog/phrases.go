package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/args"
)

// phrases lists commands of a tool, separated by commas. Each is a row of terms:
//
//	secrets get|download   the next words, in lower case, with alternatives; each may hold one star
//	*                      any one word, which stays an operand
//	...                    any words but "help", before a further word
//	$                      no further word follows
//	<                      the command is fed input
//	--raw|--vacuum-*       one of these flags is given
//	--mode=off|--to=0      one of these flags has that value, alone or in a list with commas
//	!--only-names          none of these flags is given
//
// Colons part words as spaces do, so "db drop" also fits db:drop.
type phrases string

// maxParts bounds the words that colons make of one operand, and the items that commas make of one value.
const maxParts = 16

// commandWord is an operand that may be part of a command's name. "apps:destroy" makes two.
type commandWord struct {
	text string
	// at is the index in the command's argv.
	at int
	// after is the flag right before the word, which may therefore be that flag's value.
	after string
}

// certain reports a word that cannot be a flag's value.
func (w commandWord) certain() bool { return w.after == "" }

// commandWords finds the first operands, or all, among the arguments.
func (c *command) commandWords(operands []string) []commandWord {
	var words []commandWord
	for i, arg := range c.argv {
		if len(operands) == 0 {
			break
		}
		if arg != operands[0] {
			continue
		}
		operands = operands[1:]
		w := commandWord{text: arg, at: i}
		if i > 0 && mayTakeValue(c.argv[i-1]) {
			w.after = c.argv[i-1]
		}
		if w.certain() {
			arg = c.Resolve(arg)
			w.text = arg
		}
		if strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz0123456789:_-") != "" {
			words = append(words, w)
			continue
		}
		for _, w.text = range strings.SplitN(arg, ":", maxParts) {
			words = append(words, w)
		}
	}
	return words
}

func mayTakeValue(arg string) bool {
	return strings.HasPrefix(arg, "-") && arg != "--" && !strings.Contains(arg, "=")
}

// match returns the words that spell the first phrase that fits.
func (p phrases) match(c *command, words []commandWord) ([]commandWord, bool) {
	if p == "" {
		return nil, false
	}
	for phrase := range strings.SplitSeq(string(p), ",") {
		if matched, ok := matchPhrase(c, phrase, words); ok {
			return matched, true
		}
	}
	return nil, false
}

// matchPhrase passes over words that may be the values of flags.
func matchPhrase(c *command, phrase string, words []commandWord) (matched []commandWord, ok bool) {
	term, rest, _ := strings.Cut(strings.TrimLeft(phrase, " "), " ")
	options := strings.ReplaceAll(term, "|", " ")
	switch {
	case term == "":
		return nil, true
	case term == "$":
		ok = !slices.ContainsFunc(words, commandWord.certain)
	case term == "<":
		ok = c.Fed
	case term[0] == '-':
		ok = c.hasFlagLike(options)
	case term[0] == '!':
		ok = !c.hasFlagLike(options[1:])
	case term == "...":
		for ; len(words) > 0 && words[0].text != "help" && !ok; words = words[1:] {
			matched, ok = matchPhrase(c, rest, words)
		}
		return matched, ok
	default:
		fits := func(w commandWord) bool { return word.MatchAny(options, strings.ToLower(w.text)) }
		i := slices.IndexFunc(words, func(w commandWord) bool { return w.certain() || fits(w) })
		if i < 0 || !fits(words[i]) {
			return nil, false
		}
		if term != "*" {
			matched = words[i : i+1 : i+1]
		}
		ok, words = true, words[i+1:]
	}
	if !ok {
		return nil, false
	}
	later, ok := matchPhrase(c, rest, words)
	return append(matched, later...), ok
}

// hasFlagLike reports a flag that fits one of the patterns, alone or as name=value.
func (c *command) hasFlagLike(patterns string) bool {
	return slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		if f.Value != "false" && word.MatchAny(patterns, f.Name) {
			return true
		}
		items := strings.SplitN(f.Value, ",", maxParts)
		return slices.ContainsFunc(items, func(item string) bool { return word.MatchAny(patterns, f.Name+"="+item) })
	})
}

// addToLabel adds the words of a command's name.
func (c *command) addToLabel(name []commandWord) {
	for i, w := range name {
		if i == 0 || w.at != name[i-1].at {
			c.Label += " " + c.Display(c.argv[w.at])
		}
	}
}

// without returns the arguments that are left when the words of a command's name are taken out.
func (c *command) without(name []commandWord) []string {
	var rest []string
	for i, arg := range c.argv {
		if !slices.ContainsFunc(name, func(w commandWord) bool { return w.at == i }) {
			rest = append(rest, arg)
		}
	}
	return rest
}
