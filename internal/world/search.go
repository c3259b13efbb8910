package world

import (
	"context"
	"path"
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

// Walk visits what lies below a folder, nearest first, and enters each path for which visit returns true.
// It reports whether the folders were small enough for it to see all.
func (w *World) Walk(dir string, visit func(p string, kind Kind) (enter bool)) (all bool) {
	all = true
	for queue, seen := []string{dir}, 0; len(queue) > 0; queue = queue[1:] {
		entries, whole := w.List(queue[0])
		for _, entry := range entries {
			if p := path.Join(queue[0], entry.Name); visit(p, entry.Kind) {
				queue = append(queue, p)
			}
		}
		if all, seen = all && whole, seen+len(entries); seen > limit.DiskEntries {
			return false
		}
	}
	return all
}
