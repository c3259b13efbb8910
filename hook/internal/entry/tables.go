package entry

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"guard/hook/internal/tomledit"
	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/limit"
)

// tables is the [Format] of a TOML file with one [[hooks]] table for each hook.
type tables host.Tables

const tablesKey = "hooks"

func (tables) Line(c Command) string   { return c.line(true) }
func (tables) Blank() string           { return "" }
func (t tables) AfterEvents() []string { return t.After }

func (t tables) Find(text string) []Entry {
	entries, _ := t.find(text)
	return entries
}

// find also gives each entry's place in the list of hooks.
func (t tables) find(text string) (entries []Entry, places []int) {
	values, _ := tomledit.Parse(text)
	hooks, _ := values[tablesKey].([]any)
	for i, item := range hooks {
		hook, _ := item.(map[string]any)
		line, _ := hook["command"].(string)
		command, isGuard := commandIn(line)
		if !isGuard {
			continue
		}
		e := Entry{Command: command, Wait: limit.ShortEntry, Value: hook}
		e.Event, _ = hook["event"].(string)
		e.Matcher, _ = hook["matcher"].(string)
		e.Gates, e.NeedsUnix = e.Event == t.Event, forWindows && strings.HasSuffix(line, orBlock)
		e.FailsClosed = blocksOnFailure(line)
		if seconds, _ := hook["timeout"].(int64); seconds > 0 {
			e.Wait = time.Duration(seconds) * time.Second
		}
		entries, places = append(entries, e), append(places, i)
	}
	return entries, places
}

func (t tables) With(text string, c Command) (string, error) {
	if err := c.checkWindowsLine(); err != nil {
		return "", err
	}
	edited, err := t.Without(text)
	for _, event := range append([]string{t.Event}, t.After...) {
		if err == nil {
			edited, err = tomledit.AddItem(edited, tablesKey, "event = "+jsonc.Quote(event),
				"command = "+jsonc.Quote(c.line(event == t.Event)), fmt.Sprint("timeout = ", int64(c.wait().Seconds())))
		}
		c.Timeout = 0 // Only a tool call is reviewed.
	}
	if err != nil {
		return "", err
	}
	// The host rewrites the file in its own layout, which is no reason to change it.
	if reflect.DeepEqual(t.Find(text), t.Find(edited)) {
		return text, nil
	}
	return edited, nil
}

func (t tables) Without(text string) (_ string, err error) {
	if _, err := tomledit.Parse(text); err != nil {
		return "", err
	}
	_, places := t.find(text)
	for _, place := range slices.Backward(places) {
		if text, err = tomledit.RemoveItem(text, tablesKey, place); err != nil {
			return "", err
		}
	}
	return text, nil
}
