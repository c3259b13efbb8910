package host

import (
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

func TestClinesShapesOfInput(t *testing.T) {
	for input, want := range map[string]string{
		`"ls -l"`:                         "ls -l",
		`["ls -l"]`:                       "ls -l",
		`{"cmd":"ls -l"}`:                 "ls -l",
		`{"commands":"ls -l"}`:            "ls -l",
		`{"command":"ls","args":["a b"]}`: "ls 'a b'",
		`{"commands":[{"command":"ls","args":["-l"]}]}`: "ls -l",
		// Neither a directory nor an open quote carries over to the next command.
		`{"commands":["cd a; echo \"","ls"]}`: "bash -c 'cd a; echo \"'\nbash -c ls",
		`{"commands":[{}]}`:                   "",
		`{"commands":[7]}`:                    "",
		`{}`:                                  "",
	} {
		call, err := Cline.Call("run_commands", gjson.Parse(input), "")
		if call.Text != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", input, call.Text, err)
		}
	}
	for _, input := range []string{
		`"a"`, `["a"]`, `{"filePath":"a"}`, `{"files":{"file_path":"a"}}`,
		`{"paths":["a",{"start_line":1}]}`, `{"file_paths":"a"}`,
	} {
		call, err := Cline.Call("read_files", gjson.Parse(input), "")
		if err != nil || !slices.Equal(call.Paths, []string{"a"}) {
			t.Errorf("%s: got %q, %v", input, call.Paths, err)
		}
	}
}
