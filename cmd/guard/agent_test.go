package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// agent shows the hook one call as Claude Code would, and checks the verdict. The call is never run.
// A stop's reason becomes stdout, and its ID becomes $ID.
//
//	agent allow|ask|deny [-session NAME] [-id TOOL-USE-ID] COMMAND
//	agent allow|ask|deny -tool NAME JSON-INPUT
func agent(ts *testscript.TestScript, neg bool, args []string) {
	flags := flag.NewFlagSet("agent", flag.ContinueOnError)
	session, id, tool := flags.String("session", "s1", ""), flags.String("id", rand.Text(), ""), flags.String("tool", "", "")
	if neg || len(args) < 2 || flags.Parse(args[1:]) != nil || flags.NArg() != 1 {
		ts.Fatalf("usage: agent VERDICT [-session NAME] [-id ID] [-tool NAME] INPUT")
	}
	var input any = map[string]string{"command": flags.Arg(0)}
	if *tool != "" {
		input = json.RawMessage(flags.Arg(0))
	}
	payload, err := json.Marshal(map[string]any{
		"hook_event_name": "PreToolUse", "session_id": *session, "tool_use_id": *id, "cwd": ts.MkAbs("."),
		"tool_name": cmp.Or(*tool, "Bash"), "tool_input": input,
	})
	ts.Check(err)
	verdict, reason := askHook(ts, string(payload))
	if verdict != args[0] {
		ts.Fatalf("got %s, want %s\n%s", verdict, args[0], reason)
	}
	fmt.Fprintln(ts.Stdout(), reason)
	if match := regexp.MustCompile(`(?:guard feedback|this ID:) (\w{6})\b`).FindStringSubmatch(reason); match != nil {
		ts.Setenv("ID", match[1])
	}
}

func askHook(ts *testscript.TestScript, payload string) (verdict, reason string) {
	hook := exec.Command(ts.Getenv("GUARD"), "hook")
	hook.Dir, hook.Stdin = ts.MkAbs("."), strings.NewReader(payload)
	for _, name := range []string{"HOME", "PATH", "WORK", "TMPDIR", "GIT_CONFIG_NOSYSTEM", "GOCOVERDIR", "CHECKPOINTS"} {
		hook.Env = append(hook.Env, name+"="+ts.Getenv(name))
	}
	output, err := hook.Output()
	ts.Check(err)
	if len(output) == 0 {
		return "allow", ""
	}
	var answer struct {
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason, AdditionalContext string }
	}
	ts.Check(json.Unmarshal(output, &answer))
	nested := answer.HookSpecificOutput
	return cmp.Or(nested.PermissionDecision, "allow"), nested.PermissionDecisionReason + nested.AdditionalContext
}
