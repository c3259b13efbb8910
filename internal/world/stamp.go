package world

import (
	"crypto/sha256"
	"fmt"
	"strings"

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
