package textfile

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

const clean = "name = \"café 🦀\"\nsize = 2\n"

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestDecodeGivesTheCleanText(t *testing.T) {
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"clean":               clean,
		"mark":                markUTF8 + clean,
		"two marks":           markUTF8 + markUTF8 + clean,
		"CRLF":                windows,
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":            inUTF16(binary.LittleEndian, markUTF8+windows),
		"UTF-16BE":            inUTF16(binary.BigEndian, markUTF8+clean),
		"UTF-16LE, no mark":   inUTF16(binary.LittleEndian, clean),
		"UTF-16BE, no mark":   inUTF16(binary.BigEndian, clean),
		"UTF-16LE, two marks": inUTF16(binary.LittleEndian, markUTF8+markUTF8+clean),
	} {
		if got, err := Decode(saved); err != nil || got != clean {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodeNamesTheCause(t *testing.T) {
	for saved, want := range map[string]string{
		"a = 1\nb = \"caf\xe9\"\n":      "line 2 is neither UTF-8 nor UTF-16",
		"\xff\xfe\x00\x00a\x00\x00\x00": "line 1 is neither UTF-8 nor UTF-16",
	} {
		if _, err := Decode(saved); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

func TestTextChangesOnlyTheEncodingAndEncodeUndoesIt(t *testing.T) {
	const windows, latin1, binaryData = "a = 1\r\n", "# caf\xe9\n", "a\x00b\x00"
	for saved, want := range map[string]string{
		"":                 "",
		latin1:             latin1,
		binaryData:         binaryData,
		markUTF8 + windows: windows,
		markUTF8 + latin1:  latin1,
		inUTF16(binary.LittleEndian, markUTF8+windows): windows,
		inUTF16(binary.BigEndian, markUTF8+clean):      clean,
	} {
		if got := Text(saved); got != want || Encode(Mark(saved), got) != saved {
			t.Errorf("%q: got %q, and back %q", saved, got, Encode(Mark(saved), got))
		}
	}
}

func TestReaderStreamsAcrossBuffers(t *testing.T) {
	long := strings.Repeat(clean, 1000)
	source := iotest.OneByteReader(strings.NewReader(inUTF16(binary.LittleEndian, markUTF8+long)))
	if got, err := io.ReadAll(NewReader(source)); err != nil || string(got) != long {
		t.Errorf("got %d bytes of %d, %v", len(got), len(long), err)
	}
}

func TestRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "notes.txt")
	if _, _, err := Read(path, 100); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: got %v", err)
	}
	if err := os.WriteFile(path, []byte(markUTF8+clean), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, _, err := Read(path, 100); err != nil || got != clean {
		t.Errorf("got %q, %v", got, err)
	}
	if _, _, err := Read(path, 10); err == nil || !strings.Contains(err.Error(), "limit of 10 bytes") {
		t.Errorf("large file: got %v", err)
	}
	if _, _, err := Read(dir, 100); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("folder: got %v", err)
	}
}
