package host

import (
	"fmt"

	"github.com/tidwall/gjson"

	"guard/capability"
)

// Answer is what the hook process prints and exits with.
type Answer struct {
	Stdout, Stderr string
	Code           int
}

// Block is the denial that every host obeys, though not all of them pass the reason on.
func Block(reason string) Answer { return Answer{Stderr: reason + "\n", Code: 2} }

// format is one way of answering. The zero value answers by exit code.
type format struct {
	// pass is printed for no objection. An explicit allow would skip most hosts' own prompts.
	pass string
	// stop is the JSON of a stop, with %[1]s for the verdict and %[2]s for the reason.
	stop string
}

// Delivered returns the verdict as the host will get it.
func (r *Request) Delivered(v capability.Verdict) capability.Verdict {
	if canAsk := r.format.stop != "" && r.Host.Asks; v == capability.Ask && !canAsk {
		return capability.Deny
	}
	return v
}

// Answer encodes a verdict for the host that sent the request.
func (r *Request) Answer(v capability.Verdict, reason string) Answer {
	switch {
	case v == capability.Allow:
		return Answer{Stdout: r.format.pass}
	case r.format.stop == "":
		return Block(reason)
	}
	return Answer{Stdout: fmt.Sprintf(r.format.stop, quote(r.Delivered(v).String()), quote(reason)) + "\n"}
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }

// nested holds no further field, because Codex runs the call when it meets one that it does not know.
const nested = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
	`"permissionDecision":%[1]s,"permissionDecisionReason":%[2]s}}`

// Notice is no objection, with a few words for the person and the model where the host shows them.
func (r *Request) Notice(text string) Answer {
	if r.Host.Notice == "" || r.format.stop == "" {
		return Answer{Stdout: r.format.pass}
	}
	return Answer{Stdout: fmt.Sprintf(r.Host.Notice, quote(text)) + "\n"}
}

const nestedNotice = `{"systemMessage":%[1]s,"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":%[1]s}}`
