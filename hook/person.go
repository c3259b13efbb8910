package hook

import (
	"os"
	"strings"
)

// agentMarkers are variables that agents set for their shells and hooks, and that a person's terminal lacks.
const agentMarkers = `AI_AGENT
	CLAUDECODE CLAUDE_CODE_SESSION_ID CLAUDE_CODE_ENTRYPOINT CLAUDE_PID CLAUDE_PROJECT_DIR
	CODEX_THREAD_ID CODEX_SESSION_ID CODEX_TOOL_CALL_ID CODEX_CI CODEX_SANDBOX CODEX_SANDBOX_NETWORK_DISABLED
	CURSOR_AGENT CURSOR_PROJECT_DIR CURSOR_VERSION
	GEMINI_CLI GEMINI_SESSION_ID
	COPILOT_CLI COPILOT_AGENT_SESSION_ID
	OPENCODE OPENCODE_PID`

// RequirePerson fails if this process was started by an agent. command is a subcommand, such as "feedback".
// The error does not name the marker, since that would tell a model which one to remove.
func RequirePerson(command string) error {
	for name := range strings.FieldsSeq(agentMarkers) {
		if os.Getenv(name) != "" {
			return &objection{
				cause: "guard " + command + " is for a person, and this shell belongs to a coding agent",
				next:  "Run it in your own terminal, outside the agent.",
			}
		}
	}
	return nil
}

// objection is why a person's command cannot be carried out, and what to do instead.
type objection struct{ cause, next string }

func (o *objection) Error() string { return o.cause }

// Hint gives the next step.
func (o *objection) Hint() string { return o.next }
