package review

import (
	"fmt"
	"strings"
	"testing"

	"guard/internal/textfile"
)

const gitDiff = `commit 1234

    Mend things

diff --git "a/src/caf\303\251.py" "b/src/caf\303\251.py"
--- "a/src/caf\303\251.py"
+++ "b/src/caf\303\251.py"
@@ -1,3 +1,3 @@ password = "in a heading"
 a

--- b
+++ c
\ No newline at end of file
diff --git a/old name.py b/new name.py
similarity index 100%
rename from old name.py
rename to new name.py
diff --git a/logo.png b/logo.png
index 1..2 100644
Binary files a/logo.png and b/logo.png differ
diff --git i/gone.py w/gone.py
deleted file mode 100644
--- i/gone.py
+++ /dev/null
@@ -1 +0,0 @@
-d
`

func TestParseDiff(t *testing.T) {
	want := fmt.Sprint([]FileDiff{
		{From: "src/café.py", To: "src/café.py", Hunks: "@@ -1,3 +1,3 @@\n a\n \n--- b\n+++ c\n"},
		{From: "old name.py", To: "new name.py", Moved: true},
		{From: "logo.png", To: "logo.png", Binary: true},
		{From: "gone.py", Hunks: "@@ -1,1 +0,0 @@\n-d\n"},
	})
	crlf := strings.ReplaceAll(gitDiff, "\n", "\r\n")
	for _, saved := range []string{gitDiff, "\ufeff" + crlf, textfile.Encode("\xff\xfe", crlf)} {
		if files, err := ParseDiff(saved); err != nil || fmt.Sprint(files) != want {
			t.Errorf("got %v, %v", files, err)
		}
	}
	for _, bad := range []string{"hello", "--- a\n+++ b\n@@ -1,5 +1,5 @@\n-a\n"} {
		if files, err := ParseDiff(bad); err == nil {
			t.Errorf("%q gave %v", bad, files)
		}
	}
}

func TestTheAnswersOfClients(t *testing.T) {
	const answer = `{"objections":[]}`
	quoted := fmt.Sprintf("%q", answer)
	for _, tt := range []struct {
		with, output string
		tokens       int64
		ok           bool
	}{
		{"claude", `{"structured_output":` + answer + `,"usage":{"input_tokens":1,"cache_read_input_tokens":2}}`, 3, true},
		{"claude", `[{"type":"system"},{"type":"result","result":` + quoted + `}]`, 0, true},
		{"claude", `{"is_error":true,"result":` + quoted + `}`, 0, false},
		{"claude", `{"result":"Looks fine."}`, 0, false},
		{"codex", `{"item":{"type":"agent_message","text":` + quoted + "}}\n" + `{"type":"turn.completed","usage":{"input_tokens":4}}`, 4, true},
		{"codex", `{"type":"turn.failed"}`, 0, false},
		{"codex", answer, 0, true},
		{"ollama", answer + "\n\n", 0, true},
	} {
		text, usage := clientFor(tt.with).read(tt.output)
		if _, err := parseAnswer(text); (err == nil) != tt.ok || usage.InputTokens != tt.tokens {
			t.Errorf("%s: got %v and %+v", tt.output, err, usage)
		}
	}
}

func FuzzParseDiff(f *testing.F) {
	f.Add(gitDiff)
	f.Fuzz(func(t *testing.T, text string) {
		files, _ := ParseDiff(text)
		for _, file := range files {
			sent := Change{Diff: file.Hunks}.redacted(strings.Clone)
			if strings.Count(sent.Diff, "\n") != strings.Count(file.Hunks, "\n") {
				t.Errorf("%q lost lines as %q", file.Hunks, sent.Diff)
			}
		}
	})
}

func FuzzParseAnswer(f *testing.F) {
	f.Add("```json\n" + `{"objections": [{"law": "a", "quote": "+b\n c"}]}` + "\n```")
	f.Fuzz(func(t *testing.T, text string) {
		objections, _ := parseAnswer(text)
		unchanged := Change{Diff: " " + strings.ReplaceAll(text, "\n", "\n ") + "\n"}
		for _, o := range objections {
			if unchanged.holds(o.Quote) {
				t.Errorf("%q counts in a change of nothing", o.Quote)
			}
		}
	})
}

func FuzzAnAddedLineCanBeQuoted(f *testing.F) {
	f.Add("a\r\nb", "+++ b")
	f.Fuzz(func(t *testing.T, old, line string) {
		before, after := Text("a"+old), Text("a"+line)
		c := Change{Diff: Hunks(before, before+after)}
		if !c.holds(after) {
			t.Errorf("%q lacks %q", c.Diff, after)
		}
	})
}
