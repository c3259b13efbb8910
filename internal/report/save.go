package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Save writes a page so that only its owner can read it, and never leaves half of one.
//
// An agent may ask for a report, so this must be no way to write over settings, a policy or the
// database, or to put a page in their place: only an .html file can be written.
func Save(path string, page []byte) error {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("%s does not end in .html", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".guard-report-*")
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // The draft's name would only confuse.
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(page)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
