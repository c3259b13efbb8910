package hook_test

import (
	"fmt"
	"os"
	"strings"

	"guard/hook"
)

func ExampleRun() {
	folder, err := os.MkdirTemp("", "guard")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	payload := `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"npm publish"}}`
	var answer strings.Builder
	hook.Run([]string{"--state-dir", folder, "--config-dir", folder}, strings.NewReader(payload), &answer, os.Stderr)
	verdict, _, _ := strings.Cut(answer.String(), `,"permissionDecisionReason"`)
	fmt.Println(verdict)
	// Output: {"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask"
}
