//go:build clients && linux

package clienttest

import (
	"bufio"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

// person sits at Claude Code's prompts, which it hands to a front end over its standard streams.
type person struct {
	// answer is "allow" or "deny".
	answer  string
	prompts []string
}

func (p *person) attend(cmd *exec.Cmd) (output []byte, err error) {
	if filepath.Base(cmd.Path) == "pi" {
		return p.atPi(cmd)
	}
	cmd.Args = append(slices.DeleteFunc(cmd.Args, func(arg string) bool { return arg == prompt }),
		"--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--permission-prompt-tool", "stdio")
	keys, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	screen, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	fmt.Fprintln(keys, fill(`{"type":"user","message":{"role":"user","content":%s}}`, prompt))
	lines := bufio.NewScanner(screen)
	for lines.Buffer(nil, 16<<20); lines.Scan(); {
		output = append(append(output, lines.Bytes()...), '\n')
		switch event := gjson.Parse(lines.Text()); event.Get("type").Str {
		case "control_request":
			p.prompts = append(p.prompts, event.Get("request.decision_reason").Str)
			const response = `{"type":"control_response","response":{"subtype":"success","request_id":%s,` +
				`"response":{"behavior":%s,"message":"No.","updatedInput":%s}}}`
			fmt.Fprintln(keys, fill(response, event.Get("request_id").Str, p.answer, event.Get("request.input").Value()))
		case "result":
			keys.Close()
		}
	}
	return output, cmd.Wait()
}
