package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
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
	return value{open: v.open, items: slice.Map(v.items, func(item string) string {
		text := p.Resolve(item)
		if len(text) > limit.TransformBytes || len(p.Foreign(item)) > 0 {
			return p.Derive(item)
		}
		p.Spend(len(text) * len(text) / 8)
		return change(text)
	})}
}

func (p *pass) bounds(part *syntax.Slice, size int) (from, to int, known bool) {
	offset, length := number{0, true}, number{size, true}
	if part.Offset != nil {
		offset = p.arithmetic(part.Offset)
	}
	if part.Length != nil {
		length = p.arithmetic(part.Length)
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

func (p *pass) slicer(part *syntax.Slice) func(string) string {
	return func(text string) string {
		const typicalSecret, harmlessPart = 40, 12
		runes := []rune(text)
		if word.Definite(text) {
			if from, to, known := p.bounds(part, len(runes)); known {
				return string(runes[from:to])
			}
		} else if from, to, known := p.bounds(part, typicalSecret); known && to-from <= harmlessPart {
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
	places := make([]int, 0, len(text)+1)
	for i := range text + " " {
		places = append(places, i)
	}
	if backward {
		slices.Reverse(places)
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
