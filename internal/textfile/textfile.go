// Package textfile reads text as people's editors save it: with a byte order mark, in UTF-16,
// or with Windows line ends.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unicode/utf8"
)

// Decode returns the text as UTF-8 with "\n" line ends and no byte order mark.
// Text in any other encoding is an error that names the line.
func Decode(data []byte) ([]byte, error) {
	text, err := io.ReadAll(NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("line %d is neither UTF-8 nor UTF-16; save the file as UTF-8", number)
		}
	}
	return text, nil
}

// Read returns the decoded text of a regular file of at most limit bytes. It never waits on a
// FIFO or a device, and a missing file costs one failed open. Its errors are [fs.PathError] values.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := readRegular(file, limit)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, nil
}

func readRegular(file *os.File, limit int64) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("larger than the limit of %d bytes", limit)
	}
	return Decode(data)
}
