package settings

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"guard/hook/internal/entry"
	"guard/hook/internal/tomledit"
	"guard/internal/host"
	"guard/internal/jsonc"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// content is what a host makes of a layer's text.
type content struct {
	text    string
	values  host.Values
	entries []entry.Entry
	// unreadable says why guard cannot read the text, and ignored why the host passes over it.
	unreadable, ignored error
}

// read treats a file that is missing or cannot be read as the hosts do: as empty.
func (l Layer) read() content {
	saved, whole := l.Disk.Head(l.Path, limit.PayloadBytes)
	if _, err := textfile.Decode(saved); err != nil || !whole {
		saved = ""
	}
	return l.parse(saved)
}

func (l Layer) isCode() bool {
	extension := filepath.Ext(l.Path)
	isHook := strings.EqualFold(filepath.Base(filepath.Dir(l.Path)), "hooks") && extension != ".json"
	return isHook || slices.Contains([]string{".js", ".ts", ".rules"}, extension)
}

func (l Layer) parse(saved string) content {
	c := content{text: textfile.Text(saved)}
	switch {
	case l.isCode():
	case filepath.Ext(l.Path) == ".toml":
		c.values, c.unreadable = tomledit.Parse(c.text)
	default:
		c.values, c.ignored, c.unreadable = l.parseJSON(c.text)
		if l.Host.Settings.RejectsMark && textfile.Mark(saved) != "" {
			c.ignored = errors.New("it is not UTF-8 without a byte order mark")
		}
	}
	c.ignored, c.entries = cmp.Or(c.unreadable, c.ignored), entry.FormatOf(l.Host).Find(c.text)
	c.entries = slices.DeleteFunc(c.entries, l.isMisnamedFor)
	for i := range c.entries {
		c.entries[i].Command = c.entries[i].Command.At(l.Home)
	}
	return c
}

// isMisnamedFor reports that the host, which goes by a file's name, does not run this one on the entry's event.
func (l Layer) isMisnamedFor(e entry.Entry) bool {
	name := l.Host.Settings.AfterFile
	if name != "" && e.Gates {
		name = filepath.Base(l.File())
	}
	return name != "" && !strings.EqualFold(name, filepath.Base(l.Path))
}

func (l Layer) parseJSON(text string) (values host.Values, ignored, err error) {
	doc, err := jsonc.Parse(text)
	if err != nil || doc.Root == nil {
		return nil, nil, err
	}
	values, ok := doc.Root.Value().(map[string]any)
	switch {
	case !ok:
		return nil, nil, errors.New("it is not a JSON object")
	case doc.Relaxed && l.Host.Settings.Strict:
		ignored = errors.New("it has a comment or a trailing comma")
	case l.Host.Settings.Invalid != nil:
		ignored = l.Host.Settings.Invalid(values)
	}
	return values, ignored, nil
}
