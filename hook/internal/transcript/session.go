package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/internal/host"
	"guard/internal/strictjson"
)

// Session is the transcript of one agent session, with those of its subagents.
type Session struct {
	Files []string
	Bytes int64
}

// Find returns the sessions in the given files and below the given folders, the largest first,
// and an error for each place that it could not look at.
func Find(paths []string) (sessions []Session, faults []error) {
	sizes := map[string]int64{}
	for _, path := range paths {
		faults = append(faults, collect(path, sizes)...)
	}
	sessions = group(sizes)
	slices.SortFunc(sessions, func(a, b Session) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Files[0], b.Files[0]))
	})
	return sessions, faults
}

// collect takes a named file whatever it is called, and in a folder only the regular .jsonl files.
func collect(root string, sizes map[string]int64) (faults []error) {
	root, err := filepath.EvalSymlinks(root)
	if err == nil {
		root, err = filepath.Abs(root)
	}
	if err != nil {
		return []error{err}
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // It gets no error back.
		wanted := path == root || strings.HasSuffix(path, ".jsonl")
		if wanted && err == nil && !entry.IsDir() {
			err = measure(path, sizes)
		}
		if err != nil {
			faults = append(faults, err)
		}
		return nil
	})
	return faults
}

func measure(path string, sizes map[string]int64) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	sizes[path] = info.Size()
	return nil
}

// group puts each subagent's file with the first file that has its parent's ID.
func group(sizes map[string]int64) []Session {
	type file struct{ path, id, parent string }
	var files []file
	for path := range sizes {
		id, parent := identify(path)
		files = append(files, file{path, id, parent})
	}
	slices.SortFunc(files, func(a, b file) int { return cmp.Or(cmp.Compare(a.parent, b.parent), cmp.Compare(a.path, b.path)) })
	var sessions []Session
	position := map[string]int{}
	for _, f := range files {
		i, found := position[f.parent]
		if !found || f.parent == "" {
			i, sessions = len(sessions), append(sessions, Session{})
			position[cmp.Or(f.parent, f.id)] = i
		}
		sessions[i].Files = append(sessions[i].Files, f.path)
		sessions[i].Bytes += sizes[f.path]
	}
	return sessions
}

// identify drops errors, which reading the file for its calls will report.
func identify(path string) (id, parent string) {
	var first strictjson.Object
	if r, err := new(History).open(path); err == nil {
		_ = r.readLine(func(record strictjson.Object) { first = record })
		r.file.Close()
	}
	return host.Identify(path, first)
}

// Read visits a session's calls in the order of their time, across its files.
// It reads all that it can, and returns an error for each file that it could not finish.
func (h *History) Read(s Session, visit func(*Call)) (faults []error) {
	var live []*reader
	advance := func(r *reader) {
		err := r.fill()
		if err == nil {
			at, _ := slices.BinarySearchFunc(live, r, func(a, b *reader) int { return a.pending[0].Time.Compare(b.pending[0].Time) })
			live = slices.Insert(live, at, r)
			return
		}
		if !errors.Is(err, io.EOF) {
			faults = append(faults, fmt.Errorf("%s:%d: %w", r.path, r.line, err))
		}
		r.file.Close()
	}
	// Of two calls with one time, that of the file advanced last comes first.
	for _, path := range slices.Backward(s.Files) {
		if r, err := h.open(path); err == nil {
			advance(r)
		} else {
			faults = append(faults, err)
		}
	}
	for len(live) > 0 {
		r := live[0]
		live = slices.Delete(live, 0, 1)
		visit(&r.pending[0])
		r.pending = slices.Delete(r.pending, 0, 1)
		advance(r)
	}
	return faults
}
