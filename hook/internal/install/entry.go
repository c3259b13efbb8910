package install

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"guard/internal/jsonc"
)

// handler is one hook in a settings file, guard's or another's.
type handler struct {
	node *jsonc.Node
	// group is the item of the event's list, which is the node itself where a host has no groups.
	group        *jsonc.Node
	groupIndex   int
	indexInGroup int
}

func (h *Host) handlers(doc *jsonc.Document, event string) []handler {
	var all []handler
	for i, group := range doc.Root.Get("hooks").Get(event).Elements() {
		if !h.grouped {
			all = append(all, handler{node: group, group: group, groupIndex: i})
			continue
		}
		for j, node := range group.Get("hooks").Elements() {
			all = append(all, handler{node: node, group: group, groupIndex: i, indexInGroup: j})
		}
	}
	return all
}

func (h *Host) ownHandlers(doc *jsonc.Document, event string) []handler {
	return slices.DeleteFunc(h.handlers(doc, event), func(x handler) bool { return !x.isGuard() })
}

func (x handler) line() string {
	return cmp.Or(x.node.Get("command").Text(), x.node.Get("bash").Text())
}

func (x handler) failsClosed() bool {
	return strings.HasSuffix(x.line(), orBlock) || x.node.Get("onFailure").Text() == "block" || x.node.Get("failClosed").Value() == true
}

func (x handler) command() (Command, bool) {
	args := x.node.Get("args").Elements()
	if args == nil {
		return commandOf(firstCommand(x.line()))
	}
	words := []string{x.line()}
	for _, arg := range args {
		words = append(words, arg.Text())
	}
	return commandOf(words)
}

func (x handler) isGuard() bool {
	_, ok := x.command()
	return ok
}

// whole returns what goes when the hook goes: its group, unless it shares that with others.
func (x handler) whole() *jsonc.Node {
	if len(x.group.Get("hooks").Elements()) > 1 {
		return x.node
	}
	return x.group
}

// entry is the item that connect adds to an event's list. With no matcher, it covers every tool.
func (h *Host) entry(c Command) string {
	entry := fmt.Sprintf(h.handler, jsonc.Quote(c.Line()))
	if h.grouped {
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

// withEntry returns a settings file's text with exactly one entry of guard's for each event.
func (h *Host) withEntry(text string, c Command) (string, error) {
	return repeat(text, func(doc *jsonc.Document) (string, error) {
		switch {
		case doc.Root == nil && text != "" && !strings.HasSuffix(text, "\n"):
			return text + "\n{}\n", nil
		case doc.Root == nil:
			return text + "{}\n", nil
		case doc.Root.Kind != jsonc.Object:
			return "", doc.Expected(doc.Root, "the settings to be an object")
		case h.versioned && doc.Root.Get("version") == nil:
			return doc.Add(doc.Root, "version", "1"), nil
		}
		for _, event := range h.events {
			if edited, err := h.towardsEntry(doc, event, h.entry(c)); edited != "" || err != nil {
				return edited, err
			}
		}
		return "", nil
	})
}

func (h *Host) towardsEntry(doc *jsonc.Document, event, entry string) (string, error) {
	hooks := doc.Root.Get("hooks")
	list, own := hooks.Get(event), h.ownHandlers(doc, event)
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

// withoutEntry returns the text without guard's entries and without what they leave empty.
// It returns "" if nothing else is in the file.
func (h *Host) withoutEntry(text string) (string, error) {
	doc, err := jsonc.Parse(text)
	if err != nil {
		return "", err
	}
	events := slices.DeleteFunc(slices.Clone(h.events), func(event string) bool { return len(h.ownHandlers(doc, event)) == 0 })
	if len(events) == 0 {
		return text, nil
	}
	var hollow bool
	text, err = repeat(text, func(doc *jsonc.Document) (string, error) {
		others := len(doc.Root.Items)
		hollow = !doc.Relaxed && (others == 0 || others == 1 && h.versioned && doc.Root.Get("version") != nil)
		return h.towardsNoEntry(doc, events), nil
	})
	if hollow {
		return "", err
	}
	return text, err
}

func (h *Host) towardsNoEntry(doc *jsonc.Document, events []string) string {
	hooks := doc.Root.Get("hooks")
	for _, event := range events {
		if own := h.ownHandlers(doc, event); len(own) > 0 {
			return doc.Remove(own[0].whole())
		}
		if list := hooks.Get(event); doc.Vacant(list) {
			return doc.Remove(list)
		}
	}
	if doc.Vacant(hooks) {
		return doc.Remove(hooks)
	}
	return ""
}

func sameValue(node *jsonc.Node, text string) bool {
	var value any
	return json.Unmarshal([]byte(text), &value) == nil && reflect.DeepEqual(node.Value(), value)
}
