package sql

import (
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// files notes the files that a statement names. Only an embedded database finds them on this machine.
func (r *reading) files(t tokens) {
	for i, token := range t {
		switch {
		case token.kind != literal:
		case t.is(i-1, "(") && t.is(i-2, "READFILE READ_TEXT READ_BLOB READ_CSV READ_CSV_AUTO READ_JSON READ_JSON_AUTO"):
			r.read = append(r.read, token.text)
		case t.is(i-1, "(") && t.is(i-2, "WRITEFILE"),
			t.is(0, "COPY") && t.is(i-1, "TO"),
			t.is(0, "VACUUM") && t.is(i-1, "INTO"):
			r.written = append(r.written, token.text)
		}
	}
}

// useFiles returns data with the origins of all that the text reads, the database included.
func (db Database) useFiles(s *scene.Step, r *reading) string {
	if !db.Memory && db.File == "" {
		return word.Unknown
	}
	contents := []string{s.Read(db.File)}
	for _, file := range r.read {
		contents = append(contents, s.Read(s.Tilde(file)))
	}
	result := s.Derive(contents...)
	for _, file := range r.written {
		s.Write(s.Tilde(file), s.Derive(contents[1:]...))
	}
	if r.changes && !db.ReadOnly {
		for _, file := range append(r.attached, db.File) {
			s.Edit(file, nil)
		}
	}
	return result
}
