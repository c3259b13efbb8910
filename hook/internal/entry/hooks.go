package entry

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/limit"
	"guard/internal/slice"
)

// Hooks is the [Format] of a JSON file that lists hooks by event.
type Hooks host.Hooks

// Line implements [Format].
func (h Hooks) Line(c Command) string {
	if forWindows && h.program(c, true) != nil {
		return ""
	}
	return c.line(true)
}

// Blank implements [Format].
func (Hooks) Blank() string { return "{}\n" }

// AfterEvents implements [Format].
func (h Hooks) AfterEvents() []string { return h.After }

func (h Hooks) allEvents() []string { return slices.Concat(h.Events, h.After) }

// Find implements [Format].
func (h Hooks) Find(text string) []Entry {
	own, _ := h.handlersIn(text)
	var entries []Entry
	for _, x := range own {
		e := Entry{Event: x.event, Gates: x.event == h.Events[0], FailsClosed: x.failsClosed(), Value: x.node.Value()}
		e.Command, _ = x.command()
		e.Wait = h.wait(x)
		if words := x.words(); len(words) > 1 {
			e.Program = words[0]
		}
		e.AnyShell = isForAnyShell(x.line())
		e.NeedsUnix = forWindows && (strings.HasSuffix(x.line(), orBlock) || x.node.Get("bash") != nil)
		e.Matcher = cmp.Or(narrowing(x.group.Get("matcher").Text()), narrowing(x.group.Get("commandRegex").Text()))
		entries = append(entries, e)
	}
	return entries
}

// narrowing returns the pattern, unless it matches everything.
func narrowing(pattern string) string {
	if pattern == "*" || pattern == ".*" {
		return ""
	}
	return pattern
}

// wait takes a missing timeout for a short one, since the hosts' defaults differ.
func (h Hooks) wait(x handler) time.Duration {
	for _, key := range [...]string{"timeoutSec", "timeout"} {
		if count, _ := x.node.Get(key).Value().(float64); count > 0 {
			return time.Duration(min(count, math.MaxInt32) * float64(h.timeUnit()))
		}
	}
	return limit.ShortEntry
}

func (h Hooks) timeUnit() time.Duration { return cmp.Or(h.TimeUnit, time.Second) }

// handler is one hook in a settings file, guard's or another's.
type handler struct {
	event string
	// group is the item of the event's list, which is the node itself where a host has no groups.
	node, group              *jsonc.Node
	groupIndex, indexInGroup int
}

func (h Hooks) handlersIn(text string) (own, others []handler) {
	doc, err := jsonc.Parse(text)
	if err != nil {
		return nil, nil
	}
	return h.handlers(doc, h.allEvents()...)
}

// table returns the object that has the events as its keys.
func (h Hooks) table(doc *jsonc.Document) *jsonc.Node {
	if h.Bare {
		return doc.Root
	}
	return doc.Root.Get("hooks")
}

func (h Hooks) handlers(doc *jsonc.Document, events ...string) (own, others []handler) {
	for _, event := range events {
		for i, group := range h.table(doc).Get(event).Elements() {
			nodes := []*jsonc.Node{group}
			if h.Grouped {
				nodes = group.Get("hooks").Elements()
			}
			for j, node := range nodes {
				x := handler{event, node, group, i, j}
				if _, isGuard := x.command(); isGuard {
					own = append(own, x)
				} else {
					others = append(others, x)
				}
			}
		}
	}
	return own, others
}

// words returns the hook's program and arguments, or its line alone.
func (x handler) words() []string {
	program := cmp.Or(x.node.Get("command").Text(), x.node.Get("bash").Text())
	return append([]string{program}, slice.Map(x.node.Get("args").Elements(), (*jsonc.Node).Text)...)
}

// line is empty if no shell is involved.
func (x handler) line() string {
	words := x.words()
	if len(words) == 1 {
		return words[0]
	}
	line, _ := launched(words)
	return line
}

func (x handler) failsClosed() bool {
	byHost := x.node.Get("onFailure").Text() == "block" || x.node.Get("failClosed").Value() == true
	return byHost || blocksOnFailure(x.line())
}

func (x handler) command() (Command, bool) {
	if line := x.line(); line != "" {
		return commandIn(line)
	}
	return commandOf(x.words())
}

// whole returns what goes when the hook goes: its group, unless it shares that with others.
func (x handler) whole() *jsonc.Node {
	if len(x.group.Get("hooks").Elements()) > 1 {
		return x.node
	}
	return x.group
}

// entry is the item that connect adds to an event's list. With no matcher, it covers every tool.
func (h Hooks) entry(event string, c Command) string {
	if event != h.Events[0] {
		c.Timeout = 0 // Only a tool call is reviewed.
	}
	handler, gates := h.Follower, !slices.Contains(h.After, event)
	if gates {
		handler = strings.Replace(h.Handler, "{{timeout}}", fmt.Sprint(int64(c.wait()/h.timeUnit())), 1)
	}
	entry := h.withCommand(handler, c, gates)
	if h.Grouped {
		return `{"hooks":[` + entry + `]}`
	}
	return entry
}

// A step makes one edit, or returns "" when there is none left to make.
type step func(doc *jsonc.Document) (string, error)

func repeat(text string, next step) (string, error) {
	for {
		doc, err := jsonc.Parse(text)
		if err != nil {
			return "", err
		}
		edited, err := next(doc)
		if edited == "" || err != nil {
			return text, err
		}
		text = edited
	}
}

// With implements [Format]. Each event gets exactly one entry.
func (h Hooks) With(text string, c Command) (string, error) {
	if err := c.checkWindowsLine(); err != nil && h.Line(c) != "" {
		return "", err
	}
	return repeat(text, func(doc *jsonc.Document) (string, error) {
		switch {
		case doc.Root == nil && text != "" && !strings.HasSuffix(text, "\n"):
			return text + "\n{}\n", nil
		case doc.Root == nil:
			return text + "{}\n", nil
		case doc.Root.Kind != jsonc.Object:
			return "", doc.Expected(doc.Root, "the settings to be an object")
		case h.Versioned && doc.Root.Get("version") == nil:
			return doc.Add(doc.Root, "version", "1"), nil
		}
		for _, event := range h.allEvents() {
			if edited, err := h.towardsEntry(doc, event, h.entry(event, c)); edited != "" || err != nil {
				return edited, err
			}
		}
		return "", nil
	})
}

func (h Hooks) towardsEntry(doc *jsonc.Document, event, entry string) (string, error) {
	hooks := h.table(doc)
	list := hooks.Get(event)
	own, _ := h.handlers(doc, event)
	switch {
	case hooks == nil:
		return doc.Add(doc.Root, "hooks", "{}"), nil
	case hooks.Value() == nil:
		return doc.Replace(hooks, "{}"), nil
	case hooks.Kind != jsonc.Object:
		return "", doc.Expected(hooks, `"hooks" to be an object`)
	case list == nil:
		return doc.Add(hooks, event, "[]"), nil
	case list.Kind != jsonc.Array:
		return "", doc.Expected(list, jsonc.Quote(event)+" to be a list")
	case len(own) == 0:
		return doc.Add(list, "", entry), nil
	case len(own) > 1 || own[0].whole() != own[0].group:
		return doc.Remove(own[len(own)-1].whole()), nil
	case !sameValue(own[0].group, entry):
		return doc.Replace(own[0].group, entry), nil
	}
	return "", nil
}

// Without implements [Format].
func (h Hooks) Without(text string) (string, error) {
	var vacated []string
	var hollow bool
	text, err := repeat(text, func(doc *jsonc.Document) (string, error) {
		if own, _ := h.handlers(doc, h.allEvents()...); len(own) > 0 {
			vacated = append(vacated, own[0].event)
			return doc.Remove(own[0].whole()), nil
		}
		hooks := h.table(doc)
		for _, event := range vacated {
			for _, node := range []*jsonc.Node{hooks.Get(event), hooks} {
				if node != doc.Root && doc.Vacant(node) {
					return doc.Remove(node), nil
				}
			}
		}
		hollow = len(vacated) > 0 && h.isHollow(doc)
		return "", nil
	})
	if hollow {
		return "", err
	}
	return text, err
}

// isHollow reports whether a file holds nothing but what guard's entry needed.
func (h Hooks) isHollow(doc *jsonc.Document) bool {
	onlyVersion := h.Versioned && len(doc.Root.Items) == 1 && doc.Root.Get("version") != nil
	return !doc.Relaxed && (len(doc.Root.Items) == 0 || onlyVersion)
}

func sameValue(node *jsonc.Node, text string) bool {
	var value any
	return json.Unmarshal([]byte(text), &value) == nil && reflect.DeepEqual(node.Value(), value)
}
