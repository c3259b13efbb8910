package hook

import (
	"fmt"
	"strings"
	"testing"

	"guard/classify"
)

// People's grants hold fingerprints made from these parts, so none of them may change.
func TestWhatAFingerprintCoversStaysAsReleased(t *testing.T) {
	for number, kind := range []classify.Kind{
		classify.Inert, classify.Shell, classify.PowerShell, classify.JavaScript, classify.Read, classify.Search,
		classify.Write, classify.Edit, classify.Delete, classify.Patch, classify.Fetch, classify.MCP,
	} {
		call := classify.Call{
			Tool: "tool", Kind: kind, Text: "text", Glob: "glob", Paths: []string{"path"}, URLs: []string{"url"},
			Edits: []classify.Replacement{{Old: "old", New: "new"}}, Arguments: map[string]any{"a": 1},
		}
		want := fmt.Sprint(number, " text glob path url old new")
		if kind == classify.Inert || kind == classify.MCP {
			want += ` tool {"a":1}`
		}
		if got := strings.Join(identity(&call), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
