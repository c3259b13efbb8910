package catalog

import (
	"slices"
	"strings"

	"guard/classify/internal/word"
)

// phrases lists commands of a tool, separated by commas. Each is a row of terms:
//
//	secrets get|download   the first words, with alternatives; each may hold one star
//	--raw|--flatten        one of these flags is given
//	!--only-names          none of these flags is given
//	$                      no further word follows
type phrases string

// commandWord is an operand that may be part of a command's name. "apps:destroy" makes two.
type commandWord struct {
	text string
	// at is the index in the command's argv.
	at int
	// after is the flag right before the word, which may therefore be that flag's value.
	after string
}

// commandWords returns the first operands before any "--".
func (c *command) commandWords() []commandWord {
	const maxWords = 12
	var words []commandWord
	operands := c.BeforeDashes()
	for i, arg := range c.argv {
		if len(operands) == 0 || len(words) >= maxWords {
			break
		}
		if arg != operands[0] {
			continue
		}
		operands = operands[1:]
		w := commandWord{text: arg, at: i}
		if i > 0 && strings.HasPrefix(c.argv[i-1], "-") && !strings.Contains(c.argv[i-1], "=") {
			w.after = c.argv[i-1]
		}
		if strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz0123456789:_-") != "" {
			words = append(words, w)
			continue
		}
		for w.text = range strings.SplitSeq(arg, ":") {
			words = append(words, w)
		}
	}
	return words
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

func matchPhrase(c *command, phrase string, words []commandWord) (matched []commandWord, ok bool) {
	certain := func(w commandWord) bool { return w.after == "" }
	for term := range strings.FieldsSeq(phrase) {
		options := strings.ReplaceAll(term, "|", " ")
		switch term[0] {
		case '-':
			ok = c.Has(options)
		case '!':
			ok = !c.Has(options[1:])
		case '$':
			ok = !slices.ContainsFunc(words, certain)
		default:
			i := slices.IndexFunc(words, func(w commandWord) bool { return certain(w) || word.MatchAny(options, w.text) })
			if ok = i >= 0 && word.MatchAny(options, words[i].text); ok {
				matched, words = append(matched, words[i]), words[i+1:]
			}
		}
		if !ok {
			return nil, false
		}
	}
	return matched, ok
}

// spell adds the words of a command's name to its label.
func (c *command) spell(name []commandWord) {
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
