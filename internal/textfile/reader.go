package textfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const utf8Mark = "\xef\xbb\xbf"

// NewReader streams r as UTF-8 without byte order marks. Line ends and invalid UTF-8 stay as they are.
func NewReader(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	if order := utf16Order(peek(in, 2)); order != nil {
		in = bufio.NewReader(&utf16Reader{in: in, order: order})
	}
	// Some Windows pipelines add a mark at each step.
	for peek(in, len(utf8Mark)) == utf8Mark {
		_, _ = in.Discard(len(utf8Mark)) // cannot fail: the bytes are buffered
	}
	return in
}

// peek returns up to n bytes. A failing source fails again on the next read.
func peek(in *bufio.Reader, n int) string {
	head, _ := in.Peek(n)
	return string(head)
}

// utf16Order knows UTF-16 by its mark, or by the zero half of a first ASCII character.
func utf16Order(head string) binary.ByteOrder {
	switch {
	case len(head) < 2:
		return nil
	case head == "\xff\xfe", head[0] != 0 && head[1] == 0:
		return binary.LittleEndian
	case head == "\xfe\xff", head[0] == 0 && head[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// utf16Reader converts UTF-16 to UTF-8.
type utf16Reader struct {
	in      *bufio.Reader
	order   binary.ByteOrder
	pending []byte
	err     error
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	for len(u.pending) < len(p) && u.err == nil {
		var r rune
		if r, u.err = u.character(); u.err == nil {
			u.pending = utf8.AppendRune(u.pending, r)
		}
	}
	if len(u.pending) == 0 {
		return 0, u.err
	}
	n := copy(p, u.pending)
	u.pending = append(u.pending[:0], u.pending[n:]...)
	return n, nil
}

func (u *utf16Reader) character() (rune, error) {
	units, err := u.in.Peek(4)
	if len(units) == 1 && errors.Is(err, io.EOF) {
		return 0, errors.New("the UTF-16 text is cut off in the middle of a character")
	}
	if len(units) < 2 {
		return 0, err
	}
	r, size := rune(u.order.Uint16(units)), 2
	if len(units) == 4 {
		if pair := utf16.DecodeRune(r, rune(u.order.Uint16(units[2:]))); pair != utf8.RuneError {
			r, size = pair, 4
		}
	}
	_, err = u.in.Discard(size)
	return r, err
}
