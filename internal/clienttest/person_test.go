//go:build clients && linux

package clienttest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"
)

// person sits at a client's prompts.
type person struct {
	// answer is "allow" or "deny".
	answer  string
	prompts []string
}

// attend serves Claude Code, which hands its prompts to a front end over its standard streams.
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

// attendTerminal serves Copilot CLI, which prompts only in its own interface, until the script is over.
func (p *person) attendTerminal(cmd *exec.Cmd, over func() bool) (output []byte, err error) {
	terminal, device, err := openTerminal()
	if err != nil {
		return nil, err
	}
	defer terminal.Close()
	cmd.Args[slices.Index(cmd.Args, "-p")] = "-i"
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr.Setctty = device, device, device, true
	if err := errors.Join(cmd.Start(), device.Close()); err != nil {
		return nil, err
	}
	for answered := 0; !over() && err == nil; {
		// It looks once a second, so that a prompt is drawn whole before it is answered.
		if err = terminal.SetReadDeadline(time.Now().Add(time.Second)); err != nil {
			break
		}
		var more []byte
		if more, err = io.ReadAll(terminal); errors.Is(err, os.ErrDeadlineExceeded) {
			err = nil
		}
		asked := bytes.Contains(output[answered:], []byte("Do you want to allow this tool call?"))
		if output = append(output, more...); asked {
			p.prompts, answered = append(p.prompts, string(output[answered:])), len(output)
			_, err = terminal.WriteString(object{"allow": "1", "deny": "\x1b"}[p.answer])
		}
	}
	_, _ = cmd.Cancel(), cmd.Wait() // It would wait for the next prompt.
	return output, err
}

func openTerminal() (terminal, device *os.File, err error) {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	size := &unix.Winsize{Row: 50, Col: 160}
	err = errors.Join(err, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0),
		unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size))
	if err == nil {
		device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	return os.NewFile(uintptr(fd), "terminal"), device, err
}
