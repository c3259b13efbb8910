package textfile

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	markUTF8    = "\xef\xbb\xbf"
	markUTF16LE = "\xff\xfe"
	markUTF16BE = "\xfe\xff"
)

// Text turns the bytes of a file into UTF-8 without a byte order mark. Line ends and invalid UTF-8 stay as they are.
func Text(saved string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), saved) // Bad UTF-16 becomes U+FFFD.
	// Some Windows pipelines add a mark at each step.
	return strings.TrimLeft(text, markUTF8)
}

// NewReader is [Text] for a stream. It takes off one mark.
func NewReader(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}

// Mark returns the byte order mark that the bytes of a file begin with, or "".
func Mark(saved string) string {
	for _, mark := range [...]string{markUTF8, markUTF16LE, markUTF16BE} {
		if strings.HasPrefix(saved, mark) {
			return mark
		}
	}
	return ""
}

// Encode undoes [Text] for a file that began with the mark.
func Encode(mark, text string) string {
	if mark == markUTF16LE || mark == markUTF16BE {
		order := unicode.Endianness(mark == markUTF16LE)
		text, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text) // Bad UTF-8 becomes U+FFFD.
	}
	return mark + text
}
