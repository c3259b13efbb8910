package windows

import (
	"slices"
	"strings"

	"guard/classify/internal/lang/windows/psparse"
	"guard/classify/internal/word"
	"guard/internal/slice"
)

// objectCmdlet knows the cmdlets that pass objects on, choose among them or show them.
func objectCmdlet(name string) (parameters string, does func(*use) []value) {
	switch name {
	case "write-output":
		return "inputobject@ noenumerate", func(u *use) []value { return u.operands("inputobject") }
	case "write-host", "write-warning", "write-error", "write-information", "write-verbose", "out-host", "out-default":
		return "object|message|messagedata@ nonewline", func(u *use) []value {
			u.Print(u.session.lines(u.operands("object")))
			return nil
		}
	case "out-null", "set-clipboard", "set-strictmode", "start-sleep", "write-progress", "write-debug",
		"set-executionpolicy":
		return "", func(*use) []value { return nil }
	case "measure-object", "get-filehash", "get-member", "get-date", "new-guid", "get-random":
		return "", func(*use) []value { return []value{unknown} }
	case "foreach-object":
		return "process|parallel|membername@ begin= end=", forEachObject
	case "where-object":
		return "filterscript|property@ value@ not " + comparisons, whereObject
	case "select-object":
		return "property@ expandproperty= first= last= skip= skiplast= index= unique wait", selectObject
	case "format-table", "format-list", "format-wide":
		return "property@ autosize wrap hidetableheaders", selectObject
	case "sort-object", "get-unique":
		return "property@ descending unique", func(u *use) []value { return reordered(u.input) }
	case "out-string":
		return "inputobject= stream nonewline", func(u *use) []value {
			return []value{textOf(u.session.lines(u.operands("inputobject")))}
		}
	case "convertto-json", "convertfrom-json", "convertto-csv", "convertfrom-csv", "convertfrom-stringdata",
		"group-object", "compare-object":
		return "inputobject|stringdata|referenceobject@ compress ashashtable", convert
	case "select-string":
		return "pattern@ " + pathParameter + "inputobject= quiet simplematch notmatch casesensitive list " +
			"allmatches raw context=", selectString
	}
	return "", nil
}

// reordered gives items whose order is not known, as a list of optional items is.
func reordered(items []value) []value {
	if len(items) < 2 {
		return items
	}
	return optionally(items)
}

func convert(u *use) []value {
	items := u.operands("inputobject")
	return []value{u.session.derived(items...)}
}

func forEachObject(u *use) (output []value) {
	p := u.session
	blocks := slices.Concat(emitted(u.values["begin"]), u.operands("process"), emitted(u.values["end"]))
	if !u.has("process") {
		return u.input
	} else if first := u.values["process"]; first.kind == text {
		return mapItems(u.input, func(item value) value {
			if word.In(strings.ToLower(first.text), "delete trim tolower toupper tostring split replace") {
				return p.method(item, first.text, blocks[1:])
			}
			return p.property(item, first.text)
		})
	}
	// Of several blocks, the first runs before the items and the third after them.
	main := 0
	if u.has("begin") || len(u.rest) > 0 {
		main = 1
	}
	for i, b := range blocks {
		run := func() []value { return p.invoke(b.code, call{inPlace: true}) }
		if b.kind == block && i == main {
			output = append(output, p.withItem(func() []value { return p.eachItem(u.input, "_", run) })...)
		} else if b.kind == block {
			output = append(output, run()...)
		}
	}
	return output
}

// withItem gives $_ its value back after a walk that sets it.
func (p *session) withItem(walk func() []value) []value {
	outer := p.variable("_")
	output := walk()
	p.assign("_", outer)
	return output
}

func whereObject(u *use) []value {
	p, test := u.session, u.values["filterscript"]
	if test.kind == block {
		return p.where(u.input, test.code)
	}
	// Where-Object Name -eq x is short for Where-Object { $_.Name -eq x }.
	constant := func(v value) *psparse.Node { return &psparse.Node{Kind: psparse.Literal, Text: p.string(v)} }
	condition := &psparse.Node{Kind: psparse.Member, Kids: []*psparse.Node{{Kind: psparse.Variable, Text: "_"},
		constant(test)}}
	for operator := range strings.FieldsSeq(comparisons + " not") {
		if operand := u.values["value"]; u.has(operator) && operand.kind != text && operator != "not" {
			return optionally(u.input)
		} else if u.has(operator) && operator == "not" {
			condition = &psparse.Node{Kind: psparse.Unary, Text: "-not", Kids: []*psparse.Node{condition}}
		} else if u.has(operator) {
			condition = &psparse.Node{Kind: psparse.Binary, Text: "-" + operator,
				Kids: []*psparse.Node{condition, constant(operand)}}
		}
	}
	body := &psparse.Node{Kids: []*psparse.Node{condition}}
	return p.where(u.input, &code{&psparse.Node{Kind: psparse.Script, Kids: []*psparse.Node{{}, body}}, p.Step})
}

// where keeps the items that may pass a test. A listing takes the test along, for when its files are needed.
func (p *session) where(items []value, test *code) []value {
	passes := func(p *session, item value) truth {
		p.assign("_", item)
		return p.collect(p.invoke(test, call{inPlace: true})).truth()
	}
	return p.withItem(func() []value {
		return mapItems(items, func(item value) value {
			result := passes(p, item)
			switch {
			case item.kind == files:
				tester := newSession(p.Step)
				tester.scope, tester.scriptScope, tester.testing = p.scope, p.scriptScope, true
				before := p.copyOfState()
				return item.listing.where(func(file string) bool {
					tester.state = before
					tester.state = tester.copyOfState()
					return passes(tester, fileAt(file)) != no
				}).value(p.Step)
			case item.kind == settings:
				return p.settingsWhere(item, test.Node)
			case p.IsEveryProcess(item.text):
				return unknown
			}
			return listOf(filter([]value{item}, func(value) truth { return result }))
		})
	})
}

// settingsWhere narrows the environment by a test of the variables' names.
func (p *session) settingsWhere(all value, test *psparse.Node) value {
	var patterns []string
	other := test.Find(func(n *psparse.Node) bool {
		if n.Kind != psparse.Binary && n.Kind != psparse.Unary || n.Text == "-or" {
			return false
		}
		if !word.In(n.Text, "-like -eq -match -in") || n.Kids[0].Kind != psparse.Member ||
			!Abbreviates(n.Kids[0].Kids[1].Text, "name key") {
			return true
		}
		for _, typed := range p.strings(p.eval(n.Kids[1]).leaves()) {
			if n.Text != "-match" {
				patterns = append(patterns, typed)
				continue
			}
			for part := range strings.SplitSeq(typed, "|") {
				patterns = append(patterns, "*"+strings.Trim(part, "^$().*")+"*")
			}
		}
		return false
	})
	if other != nil || patterns == nil {
		return all
	}
	kept := slice.Map(patterns, func(pattern string) value { return p.settingsLike(wildcards(pattern)) })
	return value{kind: settings, text: p.derived(kept...).text}
}

func selectObject(u *use) []value {
	p, items := u.session, u.input
	picks := slices.ContainsFunc([]string{"last", "skiplast", "index", "unique"}, u.has)
	if listOf(items).exact() && !picks {
		items = items[min(len(items), max(0, word.Number(u.text("skip"), 0))):]
		items = items[:min(len(items), max(0, word.Number(u.text("first"), len(items))))]
	} else if picks || u.has("first") || u.has("skip") {
		items = mapItems(reordered(items), func(item value) value {
			if item.kind == files {
				return item.listing.some().value(u.Step)
			}
			item.text = u.Pick(item.text)
			return item
		})
	}
	chosen := append(u.texts("property"), u.texts("expandproperty")...)
	if len(chosen) == 0 || slices.Contains(chosen, "*") {
		return items
	}
	return mapItems(items, func(item value) value {
		if u.has("expandproperty") {
			return p.property(item, u.text("expandproperty"))
		} else if item.kind == file || item.kind == files {
			return item
		}
		made := value{kind: table}
		for _, name := range chosen {
			made = made.withField(name, p.property(item, name))
		}
		return made
	})
}

func selectString(u *use) []value {
	argv := []string{"grep", "-E"}
	for _, row := range [...][2]string{{"quiet", "-q"}, {"simplematch", "-F"}, {"notmatch", "-v"}, {"context", "-C9"}} {
		if u.on(row[0]) {
			argv = append(argv, row[1])
		}
	}
	if !u.on("casesensitive") {
		argv = append(argv, "-i")
	}
	for _, pattern := range u.texts("pattern") {
		argv = append(argv, "-e", pattern)
	}
	var lines []value
	for _, item := range u.operands("path") {
		if u.has("path") || item.kind == file || item.kind == files {
			argv = append(argv, storedCase(u.Step, u.pattern(item)))
		} else {
			lines = append(lines, item)
		}
	}
	found := u.filtered(append(lines, u.values["inputobject"].leaves()...), argv...)
	// Each line comes as an object with more to it, and a search that finds nothing now may after an earlier program.
	return []value{u.session.derived(found...)}
}
