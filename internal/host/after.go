package host

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
)

// afterFormat is one way of answering the event after a call. In both texts, %[1]s stands for what the person is
// told and %[2]s for what the model is told.
type afterFormat struct {
	remark string
	// replace is empty where output cannot be replaced. It has the new output as %[3]s, in the shape of the old one,
	// or as %[4]s, in one string that ends with the words for the model.
	replace string
}

// follow makes the request one about a call that has run. Nothing waits for a verdict, so a call
// that cannot be read is no error.
func (r *Request) follow(tool string, input, output gjson.Result, dir string, format afterFormat) error {
	_ = r.gate(tool, input, dir)
	r.Gates, r.After, r.output, r.after = false, true, output, format
	return nil
}

// followLikeClaude reads the events after a call as Claude Code and its imitators spell them.
// replace answers the one for a success.
func (r *Request) followLikeClaude(p strictjson.Object, replace string) error {
	format := afterFormat{
		remark: `{"systemMessage":%[1]s,"hookSpecificOutput":{"hookEventName":` + quote(r.Event) + `,"additionalContext":%[2]s}}`,
	}
	if strings.EqualFold(r.Event, "PostToolUse") {
		format.replace = replace
	}
	return r.follow(p.String("tool_name"), p.Get("tool_input"), p.Get("tool_response", "error"), p.String("cwd"), format)
}

func isPostToolUse(event string) bool {
	return strings.EqualFold(event, "PostToolUse") || strings.EqualFold(event, "PostToolUseFailure")
}

// Salvage reads a payload that is cut off, too large or malformed, only to tell whether it comes after a call.
// Then there is nothing left to deny.
func Salvage(payload string) (r Request) {
	const key = "hook_event_name"
	event := gjson.Get(payload, key).Str
	r.After = (isPostToolUse(event) || event == geminiAfter) && strings.Count(payload, `"`+key+`"`) == 1
	if r.After {
		r.after.remark = `{"systemMessage":%[1]s}`
	}
	return r
}

// Output lists the strings in what the call returned, apart from the names of fields.
func (r *Request) Output() (texts []string) {
	for start, end := range literals(r.output.Raw) {
		texts = append(texts, gjson.Parse(r.output.Raw[start:end]).Str)
	}
	return texts
}

// literals yields the bounds of each string value in valid JSON.
func literals(raw string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(raw); i++ {
			if raw[i] != '"' {
				continue
			}
			start := i
			for i++; raw[i] != '"'; i++ {
				if raw[i] == '\\' {
					i++
				}
			}
			isName := strings.HasPrefix(strings.TrimLeft(raw[i+1:], " \t\r\n"), ":")
			if !isName && !yield(start, i+1) {
				return
			}
		}
	}
}

// CanReplace reports whether the host takes other output in place of the call's.
func (r *Request) CanReplace() bool { return r.after.replace != "" }

// Replace answers with one text for each of [Request.Output].
func (r *Request) Replace(texts []string, toPerson, toModel string) Answer {
	var shaped strings.Builder
	raw, done, next := r.output.Raw, 0, 0
	for start, end := range literals(raw) {
		shaped.WriteString(raw[done:start])
		shaped.WriteString(quote(texts[next]))
		done, next = end, next+1
	}
	shaped.WriteString(raw[done:])
	var flat string
	if strings.Contains(r.after.replace, "%[4]s") {
		flat = quote(cmp.Or(gjson.Parse(shaped.String()).Str, shaped.String()) + "\n\n" + toModel)
	}
	return Answer{Stdout: fmt.Sprintf(r.after.replace, quote(toPerson), quote(toModel), shaped.String(), flat) + "\n"}
}

// Remark answers the event after a call with words for the person and the model, as far as the host passes them on.
func (r *Request) Remark(toPerson, toModel string) Answer {
	return Answer{Stdout: fmt.Sprintf(r.after.remark, quote(toPerson), quote(toModel)) + "\n"}
}
