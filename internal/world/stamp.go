package world

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"guard/internal/limit"
)

// Stamp gives a text that changes when the files do. A ref or a stash is named by a path below its repository's .git.
// It goes by content as far as that is cheap, and then by size and time.
func (w *World) Stamp(paths ...string) string {
	sum, budget := sha256.New(), int64(limit.StampBytes)
	for _, p := range paths {
		fmt.Fprintf(sum, "%q", p)
		if top, ref, inGit := strings.Cut(p, "/.git/"); inGit && w.Repo(top) != nil {
			if strings.HasPrefix(ref, "stash@") {
				ref = "logs/refs/stash"
			}
			p = w.Repo(top).CommonDir + "/" + ref
		}
		switch s := w.look(p); {
		case s.info == nil:
		case s.kind == File && s.info.Size() <= budget:
			content, _ := w.Head(p, budget)
			budget -= s.info.Size()
			fmt.Fprintf(sum, "%d %s", len(content), content)
		default:
			fmt.Fprint(sum, s.info.Size(), s.info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// ContentStamp tells a file's versions apart wherever it lies, or is empty for anything else.
// It is too short to confirm a guess at a secret.
func (w *World) ContentStamp(p string) string {
	s := w.look(p)
	if s.kind != File {
		return ""
	}
	start, _ := w.Head(p, limit.FileBytes)
	return fmt.Sprintf("%d %.2x", s.info.Size(), sha256.Sum256([]byte(start)))
}

// Modified returns when a file's content last changed, or the zero time.
func (w *World) Modified(p string) time.Time {
	if info := w.look(p).info; info != nil {
		return info.ModTime()
	}
	return time.Time{}
}
