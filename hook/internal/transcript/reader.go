// Package transcript reads the tool calls out of the histories that Claude Code and Codex keep.
package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"guard/classify"
	"guard/internal/host"
	"guard/internal/limit"
	"guard/internal/strictjson"
	"guard/internal/textfile"
)

const (
	bufferBytes = 16 << 10
	// longLine is the size from which readers take turns, so that memory does not grow with their number.
	longLine = 1 << 20
)

// Call is one tool call of the past.
type Call struct {
	classify.Call
	Host *host.Host
	// Start is the directory where the transcript begins.
	Start string
	Time  time.Time
	File  string
	Line  int
	// Copied is set if a fork and its source both hold the call, and the other one was read first.
	Copied bool
}

// History is the shared state of all the readers of one replay. It is safe for concurrent use.
type History struct {
	// Bytes counts what has been read, and Skipped the lines and calls that made no sense.
	Bytes, Skipped atomic.Int64

	longTurn sync.Mutex
	origins  origins
}

// reader yields the calls of one file.
type reader struct {
	history *History
	path    string
	file    *os.File
	lines   *bufio.Reader
	line    int
	pending []Call
	told    host.Transcript
}

func (h *History) open(path string) (*reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text := textfile.NewReader(countingReader{file, &h.Bytes})
	return &reader{history: h, path: path, file: file, lines: bufio.NewReaderSize(text, bufferBytes), told: host.NewTranscript()}, nil
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (c countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count.Add(int64(n))
	return n, err
}

// fill reads on until a call is pending. It returns io.EOF after the last one.
func (r *reader) fill() error {
	for len(r.pending) == 0 {
		if err := r.readLine(r.record); err != nil && (len(r.pending) == 0 || !errors.Is(err, io.EOF)) {
			return err
		}
	}
	return nil
}

// readLine hands the next line to use, if it is a JSON object.
func (r *reader) readLine(use func(strictjson.Object)) error {
	r.line++
	var line strings.Builder
	size, err := 0, bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		part, err = r.lines.ReadSlice('\n')
		if size == 0 && len(bytes.TrimSpace(part)) == 0 {
			continue
		}
		if size <= longLine && size+len(part) > longLine {
			r.history.longTurn.Lock()
			defer r.history.longTurn.Unlock()
		}
		if size += len(part); size <= limit.PayloadBytes {
			line.Grow(len(part)) // It doubles, where Write alone would grow by a quarter.
			line.Write(part)
		}
	}
	if size == 0 {
		return err
	}
	if record, fault := strictjson.Parse(line.String()); fault == nil && size <= limit.PayloadBytes {
		use(record)
	} else {
		r.history.Skipped.Add(1)
	}
	return err
}

// record skips a call that lacks its arguments: the host refused that one before any hook ran.
func (r *reader) record(record strictjson.Object) {
	h, uses := r.told.Read(record)
	for _, use := range uses {
		call, err := h.Call(use.Tool, use.Input, use.Dir)
		if err != nil {
			r.history.Skipped.Add(1)
			continue
		}
		when, _ := time.Parse(time.RFC3339Nano, record.String("timestamp")) // Without one, the file's order decides.
		r.pending = append(r.pending, Call{
			Call: call, Host: h, Start: r.told.Start, Time: when, File: r.path, Line: r.line,
			Copied: r.history.origins.copied(r.told.Session, r.told.Scope, use.ID),
		})
	}
}
