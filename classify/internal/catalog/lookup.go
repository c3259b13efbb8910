package catalog

import (
	"path"
	"strings"
	"sync/atomic"

	"guard/classify/internal/word"
)

// programName ignores letter case and Windows endings, since some disks do.
func programName(file string) string {
	name := strings.ToLower(afterLast(file, `/\`))
	if ending := path.Ext(name); word.In(ending, ".exe .cmd .bat") {
		return strings.TrimSuffix(name, ending)
	}
	return name
}

// lookUp also finds "python3.12" under "python", and "mkfs.ext4" under "mkfs.*".
func lookUp(name string) *program {
	if p := lookUpExactly(name); p != nil {
		return p
	}
	if bare := strings.TrimRight(name, "0123456789.-"); bare != name {
		if p := lookUpExactly(bare); p != nil {
			return p
		}
	}
	for i, c := range name {
		if c == '.' || c == '-' || c == '_' {
			if p := lookUpExactly(name[:i+1] + "*"); p != nil {
				return p
			}
		}
	}
	return nil
}

// A call with many commands repays building an index, which an ordinary one would not.
var (
	scans atomic.Int32
	index atomic.Pointer[map[string]*program]
)

func buildIndex() {
	byName := map[string]*program{}
	for _, f := range families {
		for i := range f.programs {
			for name := range strings.FieldsSeq(f.programs[i].names) {
				byName[name] = &f.programs[i]
			}
		}
	}
	index.Store(&byName)
}

func lookUpExactly(name string) *program {
	const scansBeforeIndex = 50
	if byName := index.Load(); byName != nil {
		return (*byName)[name]
	}
	if scans.Add(1) == scansBeforeIndex {
		buildIndex()
	}
	for i := range families {
		if p := entryFor(families[i].programs, name); p != nil {
			return p
		}
	}
	return nil
}

func entryFor(table []program, name string) *program {
	for i := range table {
		if word.In(name, table[i].names) {
			return &table[i]
		}
	}
	return nil
}
