package judge

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"guard/classify"
	"guard/internal/limit"
	"guard/internal/redact"
)

// Describe gives a call as it may be stored and shown: without secrets and without what goes into files.
func Describe(call *classify.Call) string {
	var words []string
	switch call.Kind {
	case classify.Shell, classify.PowerShell:
		return redact.Command(call.Text)
	case classify.Patch:
		words = patchedFiles(call.Text)
	case classify.Skill:
		name, _, _ := strings.Cut(call.Text, " ")
		words = []string{name}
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
				shown = redact.Clip(redact.Command(value), limit.NameBytes)
			}
		}
		words = append(words, redact.Clip(key, limit.NameBytes)+"="+shown)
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
