// Package hook joins guard's parts. [Run] answers one hook event of a coding agent, and denies the call
// whenever it cannot finish. [Check] and [Replay] judge calls in the same way and record nothing.
package hook

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"guard/hook/internal/entry"
	"guard/internal/args"
	"guard/internal/home"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/names"
)

// Run reads one payload from stdin, answers in the format of the host that sent it, and returns the exit code.
// args are the words after "guard hook". The process should exit at once, since the database is left open.
// If the deadline passes, Run denies the call and ends the process itself.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	r := newRun(args, stdin)
	// The watchdog gets the other goroutine, since handing the work over would slow every call.
	r.watchdog = time.AfterFunc(limit.Deadline, func() { os.Exit(r.giveUp().deliver(stdout, stderr)) })
	answer := r.attempt(r.work)
	if !r.watchdog.Stop() {
		select {} // The watchdog is answering.
	}
	return answer.deliver(stdout, stderr)
}

// reply is the end of a run.
type reply struct {
	host.Answer
	// reason is empty unless the call is stopped.
	reason  string
	warning string
}

// deliver falls back on the exit code when a stop cannot be written, since silence would let the call run.
func (r reply) deliver(stdout, stderr io.Writer) int {
	if r == (reply{}) {
		return 0
	}
	signal.Ignore(syscall.SIGPIPE)
	if r.Stdout != "" {
		_, err := io.WriteString(stdout, r.Stdout)
		if r.reason != "" && (err != nil || isNullDevice(stdout)) {
			r.Answer = host.Block(r.reason)
		}
	}
	if text := r.Stderr + r.warning; text != "" {
		_, _ = io.WriteString(stderr, text) // Nobody is left to tell.
	}
	return r.Code
}

// isNullDevice also finds a closed stdout, which the Go runtime reopens on the null device.
func isNullDevice(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil {
		return true
	}
	// On Windows, every pipe and device is the same file as every other.
	null, err := os.Stat(os.DevNull)
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && os.SameFile(info, null)
}

// parseFlags returns the folders that the hook entry pins.
func parseFlags(argv []string) (home.Folders, error) {
	const grammar = "--state-dir= --config-dir= --timeout="
	// cmd passes on the part of an entry that is meant for PowerShell.
	if end := slices.Index(argv, ";"); end >= 0 && runtime.GOOS == "windows" {
		argv = argv[:end]
	}
	parsed := args.Parse(grammar, args.Whole, argv)
	pinned, bad := home.Folders{State: parsed.Value("--state-dir"), Config: parsed.Value("--config-dir")}, parsed.Operands
	for _, f := range parsed.Flags {
		badTimeout := f.Name == "--timeout" && entry.ParseTimeout(argv) == 0
		if f.Value == "" || badTimeout || !names.In(f.Name+"=", grammar) {
			bad = []string{f.Typed}
		}
	}
	if len(bad) > 0 || parsed.AfterDashes != nil {
		const advice = "the user can mend it with guard connect, in their own terminal"
		return pinned, fmt.Errorf("the hook entry has the bad argument %.40q; %s", append(bad, "--")[0], advice)
	}
	return pinned, nil
}

// readPayload reserves the whole limit for a large payload: untouched pages cost nothing, and growing would copy.
func readPayload(stdin io.Reader) (string, error) {
	// So large a reserve starts the collector, which the output of an ordinary call must not.
	const small, ordinary = 8 << 10, 256 << 10
	chunk := make([]byte, small)
	n, err := io.ReadFull(stdin, chunk)
	if err == nil {
		chunk = append(make([]byte, 0, ordinary), chunk...)[:ordinary]
		n, err = io.ReadFull(stdin, chunk[small:])
		n += small
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return string(chunk[:n]), nil
	}
	var payload strings.Builder
	if err == nil {
		payload.Grow(limit.PayloadBytes + 1)
		payload.Write(chunk)
		_, err = io.Copy(&payload, io.LimitReader(stdin, int64(limit.PayloadBytes+1-n)))
	}
	if payload.Len() > limit.PayloadBytes {
		err = &limit.Error{What: "bytes", Max: limit.PayloadBytes}
	}
	return payload.String(), err
}
