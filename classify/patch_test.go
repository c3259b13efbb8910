package classify_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"guard/capability"
	"guard/classify"
)

const update = "*** Begin Patch\n*** Update File: ~/list.txt\n@@ two\n-three\n+3\n four\n*** End Patch\n"

// written returns what the call leaves in a file that holds four lines, or "unknown".
func written(t *testing.T, call classify.Call) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "list.txt"), []byte("three\ntwo\nthree\nfour\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := classifyIn(dir, call)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range slices.Backward(result.Effects) {
		if e.Capability == capability.FileWrite {
			if content, known := e.Content(); known {
				return content
			}
			return "unknown"
		}
	}
	return "nothing"
}

func TestAWriteKnowsItsResult(t *testing.T) {
	edit := func(edits ...classify.Replacement) classify.Call {
		return classify.Call{Kind: classify.Edit, Paths: []string{"~/list.txt"}, Edits: edits}
	}
	shell := func(code string) classify.Call { return classify.Call{Kind: classify.Shell, Text: code} }
	for name, c := range map[string]struct {
		call classify.Call
		want string
	}{
		"patch":          {classify.Call{Kind: classify.Patch, Text: update}, "three\ntwo\n3\nfour\n"},
		"added file":     {classify.Call{Kind: classify.Patch, Text: "*** Add File: new\r\n+a\r\n+b\r\n*** End Patch"}, "a\nb\n"},
		"unmatched hunk": {classify.Call{Kind: classify.Patch, Text: "*** Update File: ~/list.txt\n-five\n+5\n"}, "unknown"},
		"patch in shell": {shell("apply_patch <<'E'\n" + update + "E"), "three\ntwo\n3\nfour\n"},
		"unified diff":   {shell("cd; patch -p1 <<'E'\n--- a/list.txt\n+++ b/list.txt\n@@ -4 +4 @@\n-four\n+4\nE"), "three\ntwo\nthree\n4\n"},
		"first match":    {edit(classify.Replacement{Old: "three", New: "3"}), "3\ntwo\nthree\nfour\n"},
		"every match":    {edit(classify.Replacement{Old: "three", New: "3", All: true}), "3\ntwo\n3\nfour\n"},
		"no match":       {edit(classify.Replacement{Old: "five", New: "5"}), "unknown"},
		"append":         {shell("echo five >> ~/list.txt"), "three\ntwo\nthree\nfour\nfive\n"},
		"copy":           {shell("printf a > x; cp x y"), "a"},
		"output":         {shell("some-tool > x"), "unknown"},
	} {
		if got := written(t, c.call); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func FuzzPatch(f *testing.F) {
	f.Add(update)
	f.Add("*** Update File: a\n*** Move to: b\n@@\n+x\n*** End of File\n*** Delete File: c")
	f.Add("--- a/list.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-three\n")
	f.Fuzz(func(t *testing.T, text string) {
		written(t, classify.Call{Kind: classify.Patch, Text: text})
		written(t, classify.Call{Kind: classify.Shell, Text: "cd; patch <<'END OF DIFF'\n" + text + "\nEND OF DIFF"})
	})
}
