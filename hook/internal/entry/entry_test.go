package entry

import (
	"strings"
	"testing"

	"guard/internal/host"
)

func TestTrustHashMatchesCodex(t *testing.T) {
	own, _ := FormatOf(&host.Codex).(Hooks).handlersIn(
		`{"hooks":{"PreToolUse":[{"matcher":"*","hooks":[{"type":"command","command":"guard hook","timeout":10,"onFailure":"block"}]}]}}`)
	if got := trustHash(own[0]); got != "sha256:14fb7aa8e45f367089e6d1b7bb4d9f1204d948661979aeb8edd5e7b487d1a32e" {
		t.Errorf("got %s", got)
	}
}

func TestEveryEventOfAnEntryIsTrusted(t *testing.T) {
	trust := Trust{Hooks: FormatOf(&host.Codex).(Hooks), File: "/hooks.json"}
	trust.Events = []string{"PreToolUse", "PostToolUse"}
	hooks, err := trust.With("", Command{Binary: "guard"})
	config, renewErr := trust.Renew("", "", hooks)
	if err != nil || renewErr != nil || !strings.Contains(config, ":pre_tool_use:0:0") || !strings.Contains(config, ":post_tool_use:0:0") {
		t.Errorf("got %q, %v, %v", config, err, renewErr)
	}
	if left, err := trust.Renew(config, hooks, ""); err != nil || strings.TrimSpace(left) != "" {
		t.Errorf("%q is left: %v", left, err)
	}
}
