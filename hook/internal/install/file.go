package install

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"guard/internal/limit"
	"guard/internal/textfile"
)

// file is a settings file, with what it takes to write it back as it was saved.
type file struct {
	path   string
	exists bool
	text   string // with its own line ends, and without the mark
	mark   string // the byte order mark
	linked bool
}

const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
)

func load(path string) (file, error) {
	_, err := os.Readlink(path)
	f := file{path: path, linked: err == nil}
	// The shared reader rejects devices, oversized files and unknown encodings, but it changes line ends.
	if _, err := textfile.Read(path, limit.PayloadBytes); errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return f, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return f, err
	}
	f.exists = true
	f.decode(data)
	if strings.Contains(f.text, "\x00") || !bytes.Equal(f.bytes(), data) {
		return f, &fs.PathError{Op: "read", Path: path, Err: errors.New("its encoding cannot be kept; save it as UTF-8")}
	}
	return f, nil
}

func (f *file) decode(data []byte) {
	for _, mark := range []string{markUTF8, markUTF16LE, markUTF16BE} {
		if rest, ok := bytes.CutPrefix(data, []byte(mark)); ok {
			f.mark, data = mark, rest
			break
		}
	}
	f.text = string(data)
	if order := f.byteOrder(); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		f.text = string(utf16.Decode(units))
	}
}

func (f *file) bytes() []byte {
	order := f.byteOrder()
	if order == nil {
		return []byte(f.mark + f.text)
	}
	units := utf16.Encode([]rune(f.text))
	data := make([]byte, 2*len(units))
	for i, unit := range units {
		order.PutUint16(data[2*i:], unit)
	}
	return append([]byte(f.mark), data...)
}

func (f *file) byteOrder() binary.ByteOrder {
	switch f.mark {
	case markUTF16LE:
		return binary.LittleEndian
	case markUTF16BE:
		return binary.BigEndian
	}
	return nil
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
	path, _ := Links{}.Resolve(f.path)
	if !f.exists {
		return os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(f.bytes())
	if old, missing := os.Stat(path); missing == nil {
		err = errors.Join(err, keepOwner(temp, old), temp.Chmod(old.Mode().Perm()))
	}
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// HasMark reports whether the file begins with a byte order mark.
func HasMark(path string) bool {
	f, err := load(path)
	return err == nil && f.mark != ""
}
