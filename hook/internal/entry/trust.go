package entry

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"guard/hook/internal/tomledit"
	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/names"
)

// Trust is how Codex decides to run a hook: only if its config holds the hook's hash, under a key made of the
// hook's file and position.
type Trust struct {
	Hooks
	// File is the path of the file of hooks, as the host spells it.
	File string
}

func (t Trust) table(x handler) []string {
	return []string{"hooks", "state", fmt.Sprintf("%s:%s:%d:%d", t.File, x.eventKey(), x.groupIndex, x.indexInGroup)}
}

func (x handler) eventKey() string { return strings.Join(names.Words(x.event), "_") }

// trustHash covers the hook as compact JSON with sorted keys and Codex's defaults filled in.
func trustHash(x handler) string {
	fields := map[string]string{"async": "false", "timeout": "600"}
	for _, key := range []string{"async", "command", "onFailure", "statusMessage", "timeout", "type"} {
		switch value := x.node.Get(key).Value().(type) {
		case string:
			fields[key] = jsonc.Quote(value)
		case bool, float64:
			fields[key] = fmt.Sprint(value)
		}
	}
	var members []string
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		members = append(members, jsonc.Quote(key)+":"+fields[key])
	}
	text := `{"event_name":"` + x.eventKey() + `","hooks":[{` + strings.Join(members, ",") + `}]`
	if matcher := x.group.Get("matcher"); matcher.Value() != nil {
		text += `,"matcher":` + jsonc.Quote(matcher.Text())
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text+"}")))
}

func (t Trust) trusts(config host.Values, x handler) bool {
	for _, key := range t.table(x) {
		config = config.Table(key)
	}
	return config["trusted_hash"] == trustHash(x) && config["enabled"] != false
}

// Holds reports whether the host, given its decoded config, runs an entry of guard's before a tool call.
func (t Trust) Holds(config host.Values, hooks string) bool {
	return slices.Contains(t.Trusted(config, hooks), t.Events[0])
}

// Trusted lists the events on which the host runs an entry of guard's.
func (t Trust) Trusted(config host.Values, hooks string) (events []string) {
	own, _ := t.handlersIn(hooks)
	for _, x := range own {
		if t.trusts(config, x) {
			events = append(events, x.event)
		}
	}
	return events
}

// Renew returns the config after guard's entry was put in or taken out of the hooks file.
// Other hooks keep their trust when that moves them up the list.
func (t Trust) Renew(config, hooksBefore, hooksAfter string) (string, error) {
	values, err := tomledit.Parse(config)
	if err != nil {
		return "", err
	}
	ownBefore, othersBefore := t.handlersIn(hooksBefore)
	ownAfter, othersAfter := t.handlersIn(hooksAfter)
	if hooksBefore == hooksAfter && !slices.ContainsFunc(ownAfter, func(x handler) bool { return !t.trusts(values, x) }) {
		return config, nil
	}
	for _, x := range ownBefore {
		config = tomledit.RemoveTable(config, t.table(x))
	}
	for i, x := range othersAfter {
		if from, to := t.table(othersBefore[i]), t.table(x); !slices.Equal(from, to) {
			config = tomledit.RenameTable(tomledit.RemoveTable(config, to), from, to[len(to)-1])
		}
	}
	for _, x := range ownAfter {
		if config, err = tomledit.SetTable(config, t.table(x), "trusted_hash = "+jsonc.Quote(trustHash(x))); err != nil {
			return "", fmt.Errorf("hooks.state: %w, so give each of its keys a [header]", err)
		}
	}
	return config, nil
}
