package sql

import (
	"slices"
	"strconv"
	"strings"

	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/slice"
)

// everyRow reports whether the clauses after a table's name leave no row out.
func everyRow(clauses tokens) bool {
	const afterCondition = "RETURNING ORDER LIMIT OUTPUT SELECT END COMMIT SETTINGS"
	where := clauses.find("WHERE")
	if join := clauses[:where].find("JOIN"); join < where && !clauses.is(join-1, "LEFT OUTER CROSS") {
		return false
	}
	if where < len(clauses) {
		return alwaysTrue(clauses[where+1:].before(afterCondition), 0)
	}
	// A hole that stands by itself at the end may be the WHERE.
	last := len(clauses) - 1
	endsInHole := last >= 0 && clauses[last].kind == bare && word.Blank(clauses[last].text)
	isOperand := last > 0 && clauses[last-1].kind == symbol && !clauses.is(last-1, ") ?")
	return !endsInHole || isOperand
}

func alwaysTrue(t tokens, depth int) bool {
	if depth == limit.SQLDepth {
		return false
	}
	return slices.ContainsFunc(t.split("OR"), func(option tokens) bool {
		return slice.All(option.split("AND &&"), func(term tokens) bool {
			if term.is(0, "(") && term[0].span == len(term)-1 && len(term) > 1 {
				return alwaysTrue(term[1:len(term)-1], depth+1)
			}
			return trueTerm(term)
		})
	})
}

func trueTerm(t tokens) bool {
	if n, ok := t.number(); ok {
		return n != 0
	}
	if t.is(0, "NOT") {
		n, ok := t[1:].number()
		return ok && n == 0
	}
	at := t.find("= == <=> <= >= < > <> != IS LIKE ILIKE")
	if at == len(t) {
		return false
	}
	left, operator, right := t[:at], t[at].key, t[at+1:]
	a, leftIsNumber := left.number()
	b, rightIsNumber := right.number()
	switch {
	case leftIsNumber && rightIsNumber:
		return compare(a, operator, b)
	case left.same(right):
		return compare(0, operator, 0)
	case word.In(operator, "LIKE ILIKE"):
		return len(right) == 1 && right[0].text != "" && strings.Trim(right[0].text, "%") == ""
	case len(left) == 1 && left.is(0, "ID ROWID"), leftIsNumber:
		// The usual ways round a client's safe-updates mode.
		notNull := right.is(0, "NOT") && right.is(1, "NULL")
		aboveZero := b <= 0 && word.In(operator, "> >= <> !=")
		fromOne := b == 1 && operator == ">="
		everyID := aboveZero || fromOne
		return notNull || rightIsNumber && everyID
	}
	return false
}

func compare(a float64, operator string, b float64) bool {
	switch {
	case a < b:
		return word.In(operator, "< <= <> !=")
	case a > b:
		return word.In(operator, "> >= <> !=")
	}
	return !word.In(operator, "< > <> !=")
}

func (t tokens) number() (float64, bool) {
	sign := 1.0
	if t.is(0, "-") {
		sign, t = -1, t[1:]
	}
	switch {
	case len(t) != 1:
		return 0, false
	case t.is(0, "TRUE"):
		return 1, true
	case t.is(0, "FALSE"):
		return 0, true
	}
	n, err := strconv.ParseUint(t[0].key, 10, 64)
	return sign * float64(n), err == nil
}

// same is false for holes and placeholders, since two of them may stand for different values.
func (t tokens) same(other tokens) bool {
	return len(t) > 0 && slices.EqualFunc(t, other, func(a, b token) bool {
		fixed := word.Known(a.text) && !word.In(a.key, "? %")
		spelledAlike := a.key == b.key && (a.key != "" || a.text == b.text)
		return a.kind == b.kind && spelledAlike && fixed
	})
}
