package install

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/tomledit"
	"guard/internal/jsonc"
)

// Codex runs a hook only if its config holds the hook's hash, under a key made of the hook's file and position.

// TrustFile returns the file in which Codex records the hooks that it trusts.
func (s Site) TrustFile() string { return filepath.Join(s.Host.Folders(s.Machine)[0], "config.toml") }

func (s Site) trustTable(x handler) []string {
	return []string{"hooks", "state", fmt.Sprintf("%s:pre_tool_use:%d:%d", s.trustedName(), x.groupIndex, x.indexInGroup)}
}

// trustedName is the entry's file as Codex spells it: it resolves links in CODEX_HOME, and no others.
func (s Site) trustedName() string {
	if folders := s.Host.Folders(s.Machine); s.Project == "" && s.Machine.Getenv(s.Host.MovedBy) != "" {
		folder, _ := Links{}.Resolve(folders[0])
		return filepath.Join(folder, s.Host.userFile)
	}
	return s.File()
}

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
	text := `{"event_name":"pre_tool_use","hooks":[{` + strings.Join(members, ",") + `}]`
	if matcher := x.group.Get("matcher"); matcher.Value() != nil {
		text += `,"matcher":` + jsonc.Quote(matcher.Text())
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text+"}")))
}

func (s Site) trusts(config map[string]any, x handler) bool {
	for _, key := range s.trustTable(x) {
		config, _ = config[key].(map[string]any)
	}
	return config["trusted_hash"] == trustHash(x) && config["enabled"] != false
}

// Trusted reports whether Codex, given its decoded config, runs an entry of guard's in the site's file.
func (s Site) Trusted(config map[string]any, hooks string) bool {
	own, _ := s.gatingHandlers(hooks)
	return slices.ContainsFunc(own, func(x handler) bool { return s.trusts(config, x) })
}

func (s Site) gatingHandlers(hooks string) (own, others []handler) {
	doc, err := jsonc.Parse(hooks)
	if err != nil {
		return nil, nil
	}
	for _, x := range s.Host.handlers(doc, s.Host.events[0]) {
		if x.isGuard() {
			own = append(own, x)
		} else {
			others = append(others, x)
		}
	}
	return own, others
}

// retrust returns Codex's config after guard's entry was put in or taken out of the hooks file.
// Other hooks keep their trust when that moves them up the list.
func (s Site) retrust(config, hooksBefore, hooksAfter string) (string, error) {
	values, err := tomledit.Parse(config)
	if err != nil {
		return "", err
	}
	ownBefore, othersBefore := s.gatingHandlers(hooksBefore)
	ownAfter, othersAfter := s.gatingHandlers(hooksAfter)
	if hooksBefore == hooksAfter && (len(ownAfter) == 0 || s.trusts(values, ownAfter[0])) {
		return config, nil
	}
	for _, x := range ownBefore {
		config = tomledit.RemoveTable(config, s.trustTable(x))
	}
	for i, x := range othersAfter {
		if from, to := s.trustTable(othersBefore[i]), s.trustTable(x); !slices.Equal(from, to) {
			config = tomledit.RenameTable(tomledit.RemoveTable(config, to), from, to[len(to)-1])
		}
	}
	if len(ownAfter) == 0 {
		return config, nil
	}
	config, err = tomledit.SetTable(config, s.trustTable(ownAfter[0]), "trusted_hash = "+jsonc.Quote(trustHash(ownAfter[0])))
	if err != nil {
		return "", fmt.Errorf("hooks.state: %w, so give each of its keys a [header]", err)
	}
	return config, nil
}
