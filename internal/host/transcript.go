package host

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"guard/internal/strictjson"
)

// Transcripts says how to read a host's history, which is JSON Lines. It is empty if guard cannot.
type Transcripts struct {
	// Folders lie among the user's settings.
	Folders string
	// read finds the calls in one record. It gets the records of every host, and ignores those of others.
	read func(t *Transcript, record strictjson.Object)
	// identify gives the ID of a file and of its parent, from its path and first record, or else neither.
	identify func(path string, first strictjson.Object) (id, parent string)
}

// Transcript is what the records of one file have told so far.
type Transcript struct {
	// Start is the directory where the transcript begins.
	Start, dir string
	// Session is the ID of the agent session, and a call's ID is unique within Scope.
	Session, Scope string
	// announced holds the IDs of calls whose completion would repeat them.
	announced map[string]bool
	uses      []Use
}

// Use is a tool call as a transcript has it.
type Use struct {
	ID, Tool string
	Input    gjson.Result
	Dir      string
}

// NewTranscript starts on a file.
func NewTranscript() Transcript { return Transcript{announced: map[string]bool{}} }

// Read returns the calls in the next record, and whose they are.
func (t *Transcript) Read(record strictjson.Object) (*Host, []Use) {
	for _, h := range All {
		if t.uses = nil; h.Transcripts.read != nil {
			h.Transcripts.read(t, record)
		}
		if len(t.uses) > 0 {
			return h, t.uses
		}
	}
	return nil, nil
}

func (t *Transcript) add(id, tool string, input gjson.Result, dir string) {
	t.uses = append(t.uses, Use{id, tool, input, cmp.Or(dir, t.dir)})
}

func (t *Transcript) enter(dir string) {
	if dir != "" && dir != t.dir {
		t.dir = strings.Clone(dir)
	}
	t.Start = cmp.Or(t.Start, t.dir)
}

// Identify names a transcript and, for a subagent's, its parent. One without an ID of its own goes by its path.
func Identify(path string, first strictjson.Object) (id, parent string) {
	for _, h := range All {
		if id == "" && parent == "" && h.Transcripts.identify != nil {
			id, parent = h.Transcripts.identify(path, first)
		}
	}
	return strings.Clone(cmp.Or(id, path)), strings.Clone(parent)
}
