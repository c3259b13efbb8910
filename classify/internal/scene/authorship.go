package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/limit"
	"guard/internal/world"
)

// noContent stands for a file that does not exist, where others have the ID of their blob.
const noContent = "-"

// rememberEdit notes what a file held and will hold, if that can be told. A chain of such facts
// from git's version to the disk's shows that nobody else has worked on the file.
func (s *Step) rememberEdit(l location, data string) (blob string) {
	if s.script != nil || s.Thrifty() {
		return ""
	}
	before := s.World.BlobID(l.path)
	if earlier := s.files[l]; earlier != nil {
		before = earlier.blob
	} else if s.World.Kind(l.path) == world.Missing {
		before = noContent
	}
	if before == "" || len(data) > limit.FileBytes {
		return ""
	}
	if text := s.Reveal(data); word.Known(text) {
		blob = world.BlobID(word.Plain(text))
		s.Remember(capability.Fact{Kind: capability.FileEdited, Subject: l.path, Detail: before + " " + blob})
	}
	return blob
}

// ownFile reports that the agent session alone made the file from one of the versions.
func (s *Step) ownFile(p string, versions ...string) bool {
	// What an earlier step of this call writes is not on the disk yet, and so cannot be saved.
	if s.Touched(p) {
		return false
	}
	if len(s.FactsAt(capability.FileEdited, p)) > 0 {
		return s.ownVersion(p, s.World.BlobID(p), versions...)
	}
	return slices.ContainsFunc(s.FactsAt(capability.FileCreated, p), func(f capability.Fact) bool { return f.Subject == p })
}

// ownVersion follows the agent session's edits back from a blob, to nothing or to one of the versions.
func (s *Step) ownVersion(p, blob string, versions ...string) bool {
	madeFrom := map[string][]string{}
	for _, f := range s.FactsAt(capability.FileEdited, p) {
		before, after, _ := strings.Cut(f.Detail, " ")
		madeFrom[after] = append(madeFrom[after], before)
	}
	for queue := []string{blob}; blob != "" && len(queue) > 0; queue = queue[1:] {
		if queue[0] == noContent || slices.Contains(versions, queue[0]) {
			return true
		}
		queue = append(queue, madeFrom[queue[0]]...)
		delete(madeFrom, queue[0])
	}
	return false
}
