package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
	"guard/internal/limit"
)

// transform applies an expansion's operator to each item.
func (p *pass) transform(v value, node *syntax.ParamExp) value {
	var change func(text string) string
	switch {
	case node.Slice != nil:
		change = p.slicer(node.Slice)
	case node.Repl != nil:
		change = p.replacer(node.Repl)
	case node.Exp != nil:
		change = p.operator(node.Exp)
	default:
		return v
	}
	items := make([]string, len(v.items))
	for i, item := range v.items {
		if text := p.Resolve(item); len(text) <= limit.TransformBytes && len(p.Foreign(item)) == 0 {
			p.Spend(len(text) * len(text) / 8)
			items[i] = change(text)
		} else {
			items[i] = p.Derive(item)
		}
	}
	return value{items: items, open: v.open}
}

func (p *pass) bounds(slice *syntax.Slice, size int) (from, to int, known bool) {
	offset, length := number{0, true}, number{size, true}
	if slice.Offset != nil {
		offset = p.arithmetic(slice.Offset)
	}
	if slice.Length != nil {
		length = p.arithmetic(slice.Length)
	}
	if from = offset.n; from < 0 {
		from += size
	}
	if from < 0 || from > size {
		from = size
	}
	if to = from + min(length.n, size); length.n < 0 {
		to = size + length.n
	}
	return from, max(from, min(to, size)), offset.known && length.known
}

func (p *pass) slicer(slice *syntax.Slice) func(string) string {
	return func(text string) string {
		const typicalSecret, harmlessPart = 40, 12
		runes := []rune(text)
		if word.Definite(text) {
			if from, to, known := p.bounds(slice, len(runes)); known {
				return string(runes[from:to])
			}
		} else if from, to, known := p.bounds(slice, typicalSecret); known && to-from <= harmlessPart {
			return p.DeriveHidden(text)
		}
		return p.Derive(text)
	}
}

func (p *pass) sliceItems(v value, node *syntax.ParamExp) value {
	items := v.items
	if word.In(node.Param.Value, "@ *") {
		items = append([]string{p.named("0").text()}, items...)
	}
	from, to, known := p.bounds(node.Slice, len(items))
	if !known || v.open {
		return value{items: []string{p.Derive(v.items...)}, open: true}
	}
	return value{items: items[from:to]}
}

func (p *pass) operator(exp *syntax.Expansion) func(string) string {
	pattern := p.pattern(exp.Word)
	return func(text string) string {
		switch op := exp.Op; {
		case !word.Known(pattern):
		case op == syntax.RemLargeSuffix && pattern == "="+word.Star && word.Blank(text):
			return p.DeriveHidden(text)
		case op >= syntax.RemSmallSuffix && op <= syntax.RemLargePrefix:
			return trim(text, pattern, op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix, op == syntax.RemLargePrefix || op == syntax.RemLargeSuffix)
		case op == syntax.UpperAll && pattern == "":
			return strings.ToUpper(text)
		case op == syntax.LowerAll && pattern == "":
			return strings.ToLower(text)
		}
		return p.Derive(text)
	}
}

// cuts lists the places between the runes of a text, from the start or from the end.
func cuts(text string, backward bool) []int {
	places := make([]int, utf8.RuneCountInString(text)+1)
	n := 0
	for i := range text + " " {
		if backward {
			places[len(places)-1-n] = i
		} else {
			places[n] = i
		}
		n++
	}
	return places
}

func trim(text, pattern string, prefix, longest bool) string {
	for _, i := range cuts(text, prefix == longest) {
		if prefix && word.Match(pattern, text[:i]) {
			return text[i:]
		}
		if !prefix && word.Match(pattern, text[i:]) {
			return text[:i]
		}
	}
	return text
}

func (p *pass) replacer(replace *syntax.Replace) func(string) string {
	pattern, with := p.pattern(replace.Orig), p.text(replace.With)
	return func(text string) string {
		switch {
		case pattern == "":
			return text
		case !word.Definite(pattern) || strings.Contains(with, "&"):
			if pattern == word.One && replace.All {
				return p.DeriveHidden(text)
			}
			return p.Derive(text, with)
		case replace.All:
			return strings.ReplaceAll(text, pattern, with)
		case pattern[0] == '#':
			if rest, ok := strings.CutPrefix(text, pattern[1:]); ok {
				return with + rest
			}
			return text
		case pattern[0] == '%':
			if rest, ok := strings.CutSuffix(text, pattern[1:]); ok {
				return rest + with
			}
			return text
		}
		return strings.Replace(text, pattern, with, 1)
	}
}
