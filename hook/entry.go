package hook

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"guard/capability"
	"guard/classify"
	"guard/hook/internal/host"
	"guard/internal/limit"
	"guard/internal/redact"
	"guard/ledger"
)

func newEntry(l *ledger.Ledger, request *host.Request, j *judgement) *ledger.Entry {
	e := identify(l, request)
	e.Verdict, e.Delivered, e.Error = j.Verdict, request.Delivered(j.Verdict), failed(j.Decision)
	e.Project, e.Repository, e.Policy = j.project, j.repository, j.policyHash
	e.Call, e.Findings = describe(&request.Call), redactFindings(j.Findings)
	return e
}

// identify begins an entry with what tells its call from others.
func identify(l *ledger.Ledger, request *host.Request) *ledger.Entry {
	call := &request.Call
	e := &ledger.Entry{
		Session: sessionKey(request), Tool: clip(call.Tool, nameBytes), ToolUse: clip(request.CallID, nameBytes),
		Dir: clip(call.Dir, limit.CallBytes), Fingerprint: l.Fingerprint(identity(call)...),
	}
	if request.Host != nil {
		e.Host = request.Host.Name
	}
	return e
}

// sessionKey keeps apart the sessions of different hosts. Calls without an ID share no facts.
func sessionKey(request *host.Request) string {
	if request.Session == "" {
		return ""
	}
	return clip(request.Session, nameBytes) + "@" + request.Host.Name
}

// identity lists what makes two calls the same one, whatever description or timeout came with them.
func identity(call *classify.Call) []string {
	parts := []string{strconv.Itoa(int(call.Kind)), call.Text, call.Glob}
	parts = append(append(parts, call.Paths...), call.URLs...)
	for _, edit := range call.Edits {
		parts = append(parts, edit.Old, edit.New)
	}
	if call.Kind == classify.MCP || call.Kind == classify.Inert {
		arguments, _ := json.Marshal(call.Arguments) // They were decoded from JSON.
		parts = append(parts, call.Tool, string(arguments))
	}
	return parts
}

// describe gives a call as it may be stored and shown: without secrets and without what goes into files.
func describe(call *classify.Call) string {
	var words []string
	switch call.Kind {
	case classify.Shell, classify.PowerShell:
		return redact.Command(call.Text)
	case classify.Patch:
		words = patchedFiles(call.Text)
	case classify.MCP:
		words = describeArguments(call.Arguments)
	default:
		words = slices.Concat(call.Paths, call.URLs)
	}
	return redact.Brief(strings.Join(append([]string{call.Tool}, words...), " "))
}

func patchedFiles(patch string) []string {
	var files []string
	for line := range strings.Lines(patch) {
		for _, header := range [...]string{"*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"} {
			if file, ok := strings.CutPrefix(line, header); ok {
				files = append(files, strings.TrimSpace(file))
			}
		}
	}
	return files
}

// describeArguments shows the values that say what a tool acts on. Any other may be a body, so only its size shows.
func describeArguments(arguments map[string]any) []string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(arguments)) {
		shown := "…"
		switch value := arguments[key].(type) {
		case bool:
			shown = strconv.FormatBool(value)
		case float64:
			if namesTarget(key) {
				shown = strconv.FormatFloat(value, 'f', -1, 64)
			}
		case string:
			if shown = redact.Size(len(value)); namesTarget(key) {
				shown = clip(redact.Command(value), nameBytes)
			}
		}
		words = append(words, clip(key, nameBytes)+"="+shown)
	}
	return words
}

func namesTarget(key string) bool {
	key = strings.ToLower(key)
	for word := range strings.FieldsSeq("path dir directory url uri host name id number owner repo repository branch " +
		"project channel table database bucket namespace method action command cmd sql query") {
		if strings.HasSuffix(key, word) {
			return true
		}
	}
	return false
}

func redactFindings(findings []capability.Finding) []capability.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		f.Message, f.Target, f.Destination = redact.Brief(f.Message), redact.Brief(f.Target), redact.Brief(f.Destination)
		f.Trail, f.Sources = redactEach(f.Trail), redactEach(f.Sources)
	}
	return findings
}

func redactEach(texts []string) []string {
	var redacted []string
	for _, text := range texts {
		redacted = append(redacted, redact.Brief(text))
	}
	return redacted
}
