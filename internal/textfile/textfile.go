// Package textfile reads text as people's editors save it: with a byte order mark, in UTF-16,
// or with Windows line ends.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"
)

// Decode is [Text] for a file that must be understood whole. It gives "\n" line ends,
// and for text in any other encoding an error that names the line.
func Decode(saved string) (string, error) {
	// Policy format 1 may be UTF-16 without a mark.
	switch strings.IndexByte(saved, 0) {
	case 0:
		saved = markUTF16BE + saved
	case 1:
		saved = markUTF16LE + saved
	}
	text := strings.ReplaceAll(strings.ReplaceAll(Text(saved), "\r\n", "\n"), "\r", "\n")
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fmt.Errorf("line %d is neither UTF-8 nor UTF-16; save the file as UTF-8", number)
		}
	}
	return text, nil
}

// Read returns the decoded text of a regular file of at most limit bytes, and its bytes as they were saved.
// It never waits on a FIFO or a device, and a missing file costs one failed open. Its errors are [fs.PathError] values.
func Read(path string, limit int64) (text, saved string, err error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	if saved, err = readRegular(file, limit); err == nil {
		text, err = Decode(saved)
	}
	if err != nil {
		return "", "", &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, saved, nil
}

func readRegular(file *os.File, limit int64) (string, error) {
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	// On Windows, a file that OneDrive keeps is irregular.
	if info.Mode().Type()&^os.ModeIrregular != 0 {
		return "", errors.New("not a regular file")
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return "", fmt.Errorf("larger than the limit of %d bytes", limit)
	}
	return string(data), err
}

// Replace puts a new file in the path's place in one step. Only its owner can read it, unless write changes that.
func Replace(path string, write func(draft *os.File) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err)) // The draft's name would only confuse.
	}
	defer os.Remove(draft.Name())
	if err = errors.Join(write(draft), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// LineEnd returns the line end that a text uses.
func LineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// LineStart returns where the line around an offset begins.
func LineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }
