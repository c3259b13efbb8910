package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"guard/internal/fspath"
	"guard/internal/limit"
	"guard/internal/textfile"
	"guard/internal/world"
)

// file is a settings file, with what it takes to write it back as it was saved.
type file struct {
	path   string
	exists bool
	text   string // with its own line ends, and without the mark
	mark   string // the byte order mark
	linked bool
	public bool // for all users to read
}

func load(path string) (file, error) {
	_, err := os.Readlink(path)
	f := file{path: path, linked: err == nil}
	_, saved, err := textfile.Read(path, limit.PayloadBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	f.exists, f.text, f.mark = true, textfile.Text(saved), textfile.Mark(saved)
	if strings.Contains(f.text, "\x00") || textfile.Encode(f.mark, f.text) != saved {
		err = &fs.PathError{Op: "read", Path: path, Err: errors.New("its encoding cannot be kept; save it as UTF-8")}
	}
	return f, err
}

// holding returns the file with another text. A file that loses all its text goes, unless a link
// leads to it: that one is left with the blank text.
func (f *file) holding(text, blank string) file {
	changed := *f
	switch {
	case text == f.text:
	case text != "":
		changed.exists, changed.text = true, text
	case f.linked:
		changed.text = blank
	default:
		changed.exists, changed.text = false, ""
	}
	return changed
}

// save replaces the file in one step. Links to it, its mode and its owner stay.
func (f *file) save() (err error) {
	path := fspath.Native(world.New("", os.Getenv, time.Time{}).Resolve(f.path))
	if !f.exists {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return textfile.Replace(path, func(draft *os.File) error {
		_, err := draft.WriteString(textfile.Encode(f.mark, f.text))
		if old, missing := os.Stat(path); missing == nil {
			err = errors.Join(err, keepOwner(draft, old), draft.Chmod(old.Mode().Perm()))
		} else if f.public {
			err = errors.Join(err, draft.Chmod(0o644))
		}
		return err
	})
}
