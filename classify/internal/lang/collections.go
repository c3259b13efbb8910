package lang

import (
	"cmp"

	"guard/classify/internal/lang/parse"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// pushes is the action of a method that adds to a list or to something open.
type pushes struct {
	// spreads says that the argument is a list of what to add.
	spreads bool
}

func (a pushes) apply(c *call) *value {
	to, added := c.arg(0, ""), listOf(c.from(1)...)
	if a.spreads {
		added = c.elements(c.arg(1, ""))
	}
	switch {
	case to.is(list):
		c.extend(to, added)
		to.open = to.open || c.unsure > 0
	case to != nil && to.write != nil:
		to.write(c.concat(c.texts(added)...).text)
	default:
		c.store(c.oneOf(to), word.Unknown, added)
	}
	return to
}

// sendsOn is the action of a method that writes to something open.
func sendsOn(c *call) *value {
	switch owner := c.args[0]; {
	case owner.write == nil && owner.name == pathObject:
		return writes{}.apply(c)
	case owner.write == nil:
		return nil
	}
	data := append(c.from(1), c.arg(-1, "input"))
	parts := c.texts(data...)
	if len(parts) == 0 && c.arg(1, "").is(record) {
		parts = []string{c.text(c.args[1])}
	}
	if len(parts) > 0 {
		c.writeTo(c.args[0], c.concat(parts...).text)
	}
	if c.method() == "communicate" {
		return listOf(textOf(c.args[0].text), unknown())
	}
	return c.args[0]
}

// pipes is the action of a function that copies its first argument into its second.
func pipes(c *call) *value {
	c.writeTo(c.arg(1, "fp stream"), c.text(c.arg(0, "")))
	return cmp.Or(c.arg(1, ""), derives(c))
}

// dumps is pipes for a function that encodes its data, so that the text is not known.
func dumps(c *call) *value {
	encoded := c.derive(c.arg(0, ""))
	c.writeTo(c.arg(1, "fp stream file"), encoded.text)
	return encoded
}

// gets is the action of a method that looks a key up, with a default.
func gets(c *call) *value {
	owner, fallback := c.args[0], c.arg(2, "default")
	if c.arg(1, "") == nil || fallback.is(function) {
		return nil
	}
	found := c.index(owner, c.args[1])
	if found != nil && word.Definite(found.text) {
		return found
	}
	if fallback.is(nothing) {
		fallback = nil
	}
	if found == nil && c.method() == "setdefault" {
		c.store(owner, c.text(c.args[1]), c.oneOf(fallback))
	}
	return c.oneOf(found, fallback)
}

func sets(c *call) *value {
	if len(c.args) > 2 {
		c.store(c.args[0], c.text(c.args[1]), c.args[2])
	}
	return unknown()
}

// takes is the action of a method that removes an item and returns it.
func takes(c *call) *value {
	from := c.arg(0, "")
	if !from.is(list) {
		return cmp.Or(gets(c), derives(c))
	}
	certain := len(from.items) > 0 && !from.open && c.unsure == 0
	if certain && word.In(c.method(), "shift array_shift") {
		item := from.items[0]
		from.items = from.items[1:]
		return item
	}
	from.open = from.open || len(from.items) > 0
	return c.oneOf(from.items...)
}

func makesList(c *call) *value {
	all := listOf()
	for _, arg := range c.args {
		if !arg.is(function) {
			c.extend(all, c.elements(arg))
		}
	}
	if c.callback() != nil && c.method() == "from" {
		return maps{}.apply(&call{evaluator: c.evaluator, args: []*value{all, c.callback()}})
	}
	return all
}

// shuffles returns the items in an order that is not known.
func shuffles(c *call) *value {
	all := makesList(c)
	all.open = all.open || len(all.items) > 1
	return all
}

func listsArguments(c *call) *value {
	if c.named != nil {
		return c.named
	}
	return listOf(c.args...)
}

func picks(c *call) *value { return c.oneOf(c.elements(c.arg(0, "")).items...) }

func makesRecord(c *call) *value {
	return c.mergeArguments(&value{kind: record}, 0)
}

// mergeArguments copies the entries of the arguments from a position on, and the named ones, into a record.
func (c *call) mergeArguments(to *value, first int) *value {
	for _, from := range append(c.from(first), c.named) {
		if from != nil {
			c.merge(to, from)
		}
	}
	return to
}

func copies(c *call) *value {
	switch v := c.arg(0, ""); {
	case v.is(list):
		return makesList(c)
	case v.is(record) && v.base == nil:
		return makesRecord(c)
	default:
		return v
	}
}

func updates(c *call) *value {
	if to := c.arg(0, ""); to != nil {
		return c.mergeArguments(to, 1)
	}
	return nil
}

func keysOf(c *call) *value { return c.keys(c.arg(0, "")) }

func valuesOf(c *call) *value { return c.values(c.arg(0, "")) }

func entriesOf(c *call) *value { return c.entries(c.arg(0, "")) }

func enumerates(c *call) *value {
	from := c.elements(c.arg(0, ""))
	c.work += len(from.items)
	pairs := slice.Map(from.items, func(item *value) *value { return listOf(unknown(), item) })
	return &value{kind: list, items: pairs, open: from.open}
}

func zips(c *call) *value {
	row := slice.Map(c.args, func(arg *value) *value { return c.oneOf(c.elements(arg).items...) })
	return someOf(listOf(row...))
}

func length(c *call) *value {
	v := c.arg(0, "")
	filled := v.is(list) && len(v.items) > 0
	if (v == c.argv || filled) && !v.open {
		return numberOf(len(v.items))
	}
	return unknown()
}

func slicesOf(c *call) *value { return c.slice(c.arg(0, ""), c.arg(1, ""), c.arg(2, "")) }

// maps is the action of a method that calls a function for each item.
type maps struct {
	// filters says that the function chooses items, and finds that one of them is the result.
	filters, finds bool
}

func (a maps) apply(c *call) *value {
	callback := c.arg(1, "")
	if name, known := callback.literal(); known && c.Language == parse.PHP {
		callback = c.identifier(name)
	}
	if !callback.is(function, symbol) {
		return nil
	}
	from, all := c.elements(c.args[0]), listOf()
	unsure := c.unsure
	c.loop(from, func(item *value) {
		result := c.callBack(callback, item)
		switch chosen := c.truth(result); {
		case !a.filters:
			all.items = append(all.items, result)
		case chosen != no:
			all.items = append(all.items, c.narrowed(item, proofOf(result, true)))
			all.open = all.open || chosen == maybe
		}
		all.open = all.open || c.unsure > unsure
	})
	if a.finds {
		return c.oneOf(append(all.items, none())...)
	}
	return all
}

// continues is the action of then: the function gets the value itself.
func continues(c *call) *value {
	if callback := c.arg(1, ""); callback.is(function, symbol) {
		return c.callBack(callback, c.args[0])
	}
	return nil
}

// recovers is the action of catch: the function may get an error.
func recovers(c *call) *value {
	if callback := c.callback(); callback != nil {
		c.perhaps(func() { c.callBack(callback, unknown()) })
	}
	return c.args[0]
}

// member is the action of getattr.
func member(c *call) *value {
	name, known := c.arg(1, "").literal()
	if !known {
		return derivesHidden(c)
	}
	return c.oneOf(c.lookIn(c.args[0], name), c.arg(2, ""))
}

// readsAll is the action of a method that returns what something open holds. A path is opened first.
func readsAll(c *call) *value {
	if owner := c.args[0]; owner.name == pathObject && (c.Language == parse.Ruby || owner.write != nil) {
		return reads(c)
	}
	return spells(c)
}

func closes(c *call) *value {
	c.save()
	return unknown()
}
