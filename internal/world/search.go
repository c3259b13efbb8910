package world

import (
	"context"
	"strings"

	"guard/internal/limit"
)

// SearchCommit returns those of the lines that a file of the last commit holds, as far as git finds them in time.
// They may be secrets, so they stay off git's command line.
func (r *Repo) SearchCommit(lines []string) []string {
	ctx, cancel := context.WithTimeout(context.Background(), limit.GitTime)
	defer cancel()
	cmd := r.Command(ctx, "grep", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules", "-IFoh", "-f", "-", "HEAD")
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	found, _ := cmd.Output() // It also fails when it finds nothing.
	return strings.Split(string(found), "\n")
}
