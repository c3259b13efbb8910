package settings

import (
	"slices"
	"strings"

	"guard/hook/internal/entry"
	"guard/internal/host"
	"guard/internal/names"
)

// offSwitch names the setting among the layer's values that keeps the host from running guard.
func (l Layer) offSwitch(values host.Values) string {
	if off := l.Host.Settings.OffSwitch(values, l.Path, l.Project != ""); off != "" && !l.spares(off) {
		return off
	}
	return l.lock(values)
}

// lock names a setting that admits only the organisation's hooks, unless guard's is among them.
func (l Layer) lock(values host.Values) string {
	if lock := l.Host.Settings.Managed.Lock(values); lock != "" && l.Managed && !l.hasManagedEntry() {
		return lock
	}
	return ""
}

// disabling names the list among the layer's values that picks out the user's entry, or the project's.
func (l Layer) disabling(values host.Values, project string) string {
	files := &l.Host.Settings
	keys, _ := values[files.Disabled].([]any)
	if files.HookKey == nil || len(keys) == 0 || l.spares(files.Disabled) {
		return ""
	}
	for _, e := range slices.Concat(l.In("").Entries(), l.In(project).Entries()) {
		if hook, _ := e.Value.(map[string]any); slices.Contains(keys, any(files.HookKey(e.Event, hook))) {
			return files.Disabled
		}
	}
	return ""
}

// spares reports that an off switch in this layer leaves an entry of the organisation's running.
func (l Layer) spares(off string) bool {
	name, _, _ := strings.Cut(off, " ")
	return !l.Managed && names.In(name, l.Host.Settings.Managed.Survives) && l.hasManagedEntry()
}

func (s Site) hasManagedEntry() bool {
	return slices.ContainsFunc(s.existing(s.machineLayers()), func(l Layer) bool {
		c := l.read()
		return c.ignored == nil && slices.ContainsFunc(c.entries, func(e entry.Entry) bool { return e.Gates })
	})
}
