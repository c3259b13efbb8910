// Package pending keeps what counts only once an asked call has run. Each such call has a small file beside the
// database, so that the event after any other call finds out with one look that it has nothing to record.
package pending

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/textfile"
)

// Call is one ledger entry that waits for the host's word.
type Call struct {
	Entry string            `json:"entry"`
	Facts []capability.Fact `json:"facts,omitempty"`
	// Unasked is set for an allowed call, which waits only for its Files to be stamped.
	Unasked bool `json:"unasked,omitempty"`
	// Files are the lasting facts about files that the call leaves.
	Files []capability.Fact `json:"files,omitempty"`
	// Prompted is set if the call runs only by a person's leave.
	Prompted bool `json:"prompted,omitempty"`
}

// File is where the entries of one tool call wait. A host may run the hook more than once for it.
type File string

// For returns the file of the tool call with a key.
func For(stateFolder, key string) File { return File(filepath.Join(stateFolder, "pending", key)) }

// Add leaves a call to wait, and clears away those that will never run.
func (f File) Add(c Call) error {
	folder := filepath.Dir(string(f))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	others, _ := os.ReadDir(folder) // Tidying may fail.
	for _, other := range others {
		if info, err := other.Info(); err == nil && time.Since(info.ModTime()) > limit.PendingAge {
			_ = os.Remove(filepath.Join(folder, other.Name()))
		}
	}
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(c), file.Close())
}

// Waits reports whether any call waits.
func (f File) Waits() bool {
	_, err := os.Lstat(string(f))
	return err == nil
}

// Take returns the calls that wait. Of several processes that race for them, one gets them.
func (f File) Take() (calls []Call) {
	text, _, err := textfile.Read(string(f), limit.PayloadBytes)
	if err != nil || os.Remove(string(f)) != nil {
		return nil
	}
	for line := range strings.Lines(text) {
		var c Call
		if json.Unmarshal([]byte(line), &c) == nil {
			calls = append(calls, c)
		}
	}
	return calls
}
